"""Measures and trains the Ultimate engine. docs/inside/search.md says how."""
