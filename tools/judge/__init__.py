"""Tunes a model to judge candidate summaries, under a task of its own."""
