# yaml-language-server: $schema=../schemas/rules.schema.json
format: 1
# This folder is a whole rule set: given to --rules, check or diff, it takes the place of the installed one.
base: true
optional_prefixes: [DAV_, Ascend]

# The vendor groups these differently from one function to the next, so each table says for itself
# which of them share a formula. A new one needs only `like`: see docs/add-an-architecture.md.
architectures:
  DAV_1001:
  DAV_2002:
    aliases: [dav-m200]
  DAV_2201:
    aliases: [dav-c220, dav-c220-vec]
    reserved_ub_bytes: 256
  DAV_3002:
    aliases: [dav-m300]
  DAV_3003:
  DAV_3113:
  # dav-c310 does not tell these two apart, so it is listed under both and refused as ambiguous.
  DAV_3510:
    aliases: [dav-c310]
  DAV_5102:
    aliases: [dav-c310]
