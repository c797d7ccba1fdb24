- id: tilerules-check
  name: tilerules check
  description: Find mistakes in tilerules rule files and overlays.
  entry: tilerules check
  language: python
  files: \.ya?ml$
  # One file may build on another, so the whole folder is checked. Name yours with `args`.
  pass_filenames: false
  args: [rules]

- id: tilerules-export
  name: tilerules export --check
  description: Fail if an exported C++ header is stale.
  entry: tilerules export --check
  language: python
  files: \.(ya?ml|h|hpp|cpp)$
  # Give the rest of your export command with `args`, such as [my.op, --rules, rules, -o, tiling.h].
  pass_filenames: false
