"""`tilerules check`: every mistake in a set of rule files."""
