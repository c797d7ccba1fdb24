# yaml-language-server: $schema=../schemas/rules.schema.json
# Former names, which go on working. A key is a table, a part, or OWNER.NAME for an input or a value.
renamed: {}
