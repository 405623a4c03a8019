"""Exports: XML and its schema, and the browsable mirror."""
