# yaml-language-server: $schema=../../schemas/rules.schema.json
dtypes:
  complex32: {bytes: 4, aliases: [DT_COMPLEX32]}
  complex64: {bytes: 8, aliases: [DT_COMPLEX64]}
