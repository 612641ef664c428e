"""Scoring models, baselines and files of predictions."""
