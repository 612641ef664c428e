"""What lies around a file: its repository, and the other files there."""
