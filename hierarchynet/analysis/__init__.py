"""One flow graph over a whole method, and what it proves."""
