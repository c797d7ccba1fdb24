"""Writes tables as a C++17 header. docs/export.md describes what comes out."""
