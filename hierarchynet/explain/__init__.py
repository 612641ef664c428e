"""Turns the attention behind a summary into ranked subtrees and heat."""
