# yaml-language-server: $schema=../schemas/rules.schema.json
format: 1
# This folder is a whole rule set: given to --rules, check or diff, it takes the place of the installed one.
base: true
optional_prefixes: [DAV_, Ascend]

# The vendor groups these differently from one function to the next, so each table says for itself
# which of them share a formula. A new one needs only `like`: see docs/add-an-architecture.md. facts.yaml says what
# each figure means. The aliases are the compiler's targets.
architectures:
  DAV_1001:
    aliases: [dav-c100]
    system_workspace_bytes: 2097152
    api_reserve_bytes: 8192
  DAV_2002:
    aliases: [dav-m200, dav-m200-vec]
    system_workspace_bytes: 2097152
    api_reserve_bytes: 8192
  DAV_2201:
    aliases: [dav-c220, dav-c220-vec, dav-c220-cube]
    system_workspace_bytes: 16777216
    reserved_ub_bytes: 256
    api_reserve_bytes: 8192
  DAV_3002:
    aliases: [dav-m300]
    vector_register_bytes: 256
    system_workspace_bytes: 2097152
  # The kernel headers of these two end UB at 118 KiB.
  DAV_3003:
    aliases: [dav-l300]
    vector_register_bytes: 256
    system_workspace_bytes: 2097152
    fixed_reserve_bytes: 10240
  DAV_3113:
    aliases: [dav-l311]
    vector_register_bytes: 256
    system_workspace_bytes: 2097152
    fixed_reserve_bytes: 10240
  # dav-c310 does not tell these two apart, so it is listed under both and refused as ambiguous.
  DAV_3510:
    aliases: [dav-c310, dav-c310-vec, dav-c310-cube]
    vector_register_bytes: 256
    system_workspace_bytes: 16777216
    min_data_cache_bytes: 32768
    max_data_cache_bytes: 131072
  DAV_5102:
    aliases: [dav-c310]
    vector_register_bytes: 256
    system_workspace_bytes: 2097152
