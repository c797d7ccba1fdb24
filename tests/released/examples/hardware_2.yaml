facts:
  chip.bias_table_bytes:
    about: The size of the bias table.
    default: 0               # optional: its value where none is stated
    least: 0                 # optional: a smaller value is a mistake
    ini: AICoreSpec.bt_size  # optional: where `new-arch --ini` finds it
