"""Parses Java, and finds its declarations and their comments."""
