"""Fits a bundle to one team's code, and measures what that gained."""
