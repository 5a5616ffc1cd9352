"""Writes the static site, in which the live page runs with no server behind it, and serves it."""
