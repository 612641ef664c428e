"""Reads the text of doc comments: their layout, tags and sentences. It knows no syntax tree."""
