# yaml-language-server: $schema=../schemas/rules.schema.json
# The former names that a stored file may hold. A key is a table, a part, or OWNER.NAME for an input or a value.
renamed:
  softmax_flash_v2.common.broadcast_output: compact_stats
