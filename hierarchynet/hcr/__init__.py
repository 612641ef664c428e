"""The Heterogeneous Code Representation (HCR) of a method, and its tensors."""
