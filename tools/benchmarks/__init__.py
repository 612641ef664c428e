"""Times the product, for docs/speed.md."""
