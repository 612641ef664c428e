"""Java syntax: parsing, declarations and doc comments."""
