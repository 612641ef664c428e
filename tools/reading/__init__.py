"""Blind readings of generated lines, and the calibration that is fitted to them."""
