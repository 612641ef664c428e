"""Running a network: the back ends, the search that they share, and the scoring of lines."""
