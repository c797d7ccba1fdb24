"""From a Table and a target to a Program, and from that to a Graph. passes.py lists the steps."""
