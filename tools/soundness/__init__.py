"""Checks findings against what random methods do on a real JVM."""
