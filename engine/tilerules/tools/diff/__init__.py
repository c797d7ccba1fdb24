"""`tilerules diff` and `check --prove`: what a table does for every input."""
