"""`tilerules fit`: the largest tile whose buffers and scratch fit the memories of a chip."""
