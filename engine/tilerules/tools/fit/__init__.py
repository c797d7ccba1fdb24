"""`tilerules fit`: the largest tile whose buffers and scratch fit UB."""
