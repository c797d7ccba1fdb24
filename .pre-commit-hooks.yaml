- id: tilerules-check
  name: tilerules check
  description: Find mistakes in tilerules rule files and overlays.
  entry: tilerules check
  language: python
  files: \.ya?ml$
  # One file may build on another, so the whole folder is checked. Name yours with `args`.
  pass_filenames: false
  args: [rules]
