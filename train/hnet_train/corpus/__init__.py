"""Mining documented methods from Java projects, and storing them."""
