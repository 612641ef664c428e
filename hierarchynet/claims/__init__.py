"""Reads what a written comment claims, and finds where its code says otherwise."""
