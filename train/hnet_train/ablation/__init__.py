"""The paper's ablations: their rows, a study that trains and scores them, and its report."""
