"""Writes the lines of a comment, and turns down those that may be false."""
