"""From bytes to a Table: files, YAML with positions, the schema, expressions and includes."""
