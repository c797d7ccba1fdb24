"""Expands a plan or a `largest` into ordinary values, calls and a search, for the linker to take like any others."""
