"""The typed form that every back end but the reference reads: nodes, built-ins and the one walker."""
