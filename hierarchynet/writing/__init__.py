"""Writes the lines of a comment."""
