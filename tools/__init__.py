"""Programs for work on the project. Run each from the root of a clone: `python -m tools.NAME`."""
