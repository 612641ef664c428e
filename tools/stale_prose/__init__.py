"""Measures the check for stale prose: on real history, and on projects as they are."""
