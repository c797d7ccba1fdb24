"""Exports tables as C++."""
