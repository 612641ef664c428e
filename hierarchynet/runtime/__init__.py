"""Running a trained model: bundles, back ends, search and explanation."""
