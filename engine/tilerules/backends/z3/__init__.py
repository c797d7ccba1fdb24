"""Graphs as formulas for Z3. Only `query` needs the extra `prove`."""
