"""Readers of published data sets, which write them as a corpus."""
