"""Editor features as plain data and byte offsets, with no protocol."""
