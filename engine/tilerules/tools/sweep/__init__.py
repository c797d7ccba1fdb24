"""`tilerules sweep`: one table over many cases, streamed."""
