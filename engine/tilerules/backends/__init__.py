"""The ways to run a table, and the inputs and results that they share."""
