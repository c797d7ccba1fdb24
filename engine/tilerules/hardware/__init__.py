"""Architectures, chips and dtypes, as data, and the look-up of their names."""
