"""Writes the sentences of types, fields, packages and modules. It needs no model."""
