# yaml-language-server: $schema=../schemas/rules.schema.json
# Former names, which go on working. A key is a table, a part, or OWNER.NAME for an input or a value.
renamed:
  softmax_flash_v2.common.broadcast_output:
    to: compact_stats
    warn: broadcast_output is now compact_stats, since true means that max and sum are not broadcast; use the new name
