# yaml-language-server: $schema=../schemas/rules.schema.json
# Which kernel an architecture builds, read from the guards in the vendor's headers. The host functions group the
# architectures differently, so a table's `archs` does not say.
parts:
  kernel.of_3510:
    about: For operators whose DAV_3510 kernel is also built on DAV_5102.
    values:
      builds_3510_kernel:
        by_arch:
          DAV_1001: false
          DAV_2002: false
          DAV_2201: false
          DAV_3002: false
          DAV_3003: false
          DAV_3113: false
          DAV_3510: true
          DAV_5102: true

  kernel.of_3510_with_kirins:
    about: For operators whose DAV_3510 kernel is also built on DAV_5102 and the Kirins.
    values:
      builds_3510_kernel:
        by_arch:
          DAV_1001: false
          DAV_2002: false
          DAV_2201: false
          DAV_3002: false
          DAV_3003: true
          DAV_3113: true
          DAV_3510: true
          DAV_5102: true
