# yaml-language-server: $schema=../schemas/rules.schema.json
# What is known of hardware. An architecture or chip states a fact under its short name, and rules read it under the
# full one. An architecture's facts follow `like`; a chip's never do. `ini` is the fact's place in a CANN platform file.
# With `exact_chip`, one known chip does not give the fact to its family or architecture.
# Unless a chip states it, usable_X is X less the architecture's reserved_X.
facts:
  arch.block_bytes:
    about: Bytes in a block, the unit that UB addresses are aligned to.
    default: 32
    least: 1
    ini: AICoreSpec.ubblock_size
  arch.repeat_bytes:
    about: Bytes that one repeat of a vector instruction covers.
    default: 256
    least: 1
  arch.vector_register_bytes:
    about: Bytes in a vector register, where kernels can use registers.
    least: 1
    ini: AICoreSpec.vector_reg_width
  arch.system_workspace_bytes:
    about: Global memory that the library takes for itself, ahead of the kernel's own workspace.
  arch.reserved_ub_bytes:
    about: UB that GetCoreMemSize does not report.
    default: 0
  arch.reserved_l1_bytes:
    about: L1 that GetCoreMemSize does not report.
    default: 0
  arch.api_reserve_bytes:
    about: Usable UB that the API keeps for itself.
    default: 0
  arch.hidden_api_reserve_bytes:
    about: UB that the API keeps for itself beyond the chip's ub_bytes.
    default: 0
  arch.can_free_api_reserve:
    about: 1 where --cce-disable-asc-reserved-ubuf gives the kernel both of the API's reserves, else 0.
    default: 0
  arch.fixed_reserve_bytes:
    about: Usable UB that the toolkit keeps back, however the kernel is built.
    default: 0
  arch.min_data_cache_bytes:
    about: The least UB that SIMT code gives up as a data cache; 0 without SIMT.
    default: 0
  arch.max_data_cache_bytes:
    about: The most UB that SIMT code gives up as a data cache; 0 without SIMT.
    default: 0
  arch.max_buffers:
    about: The most buffers that a kernel can have, counting each copy.
    default: 64
  arch.max_block_dim:
    about: The greatest block_dim that a kernel can be launched with.
    default: 65535

  chip.ub_bytes:
    about: The size of the Unified Buffer.
    least: 1
    most: 4294967295
    ini: AICoreSpec.ub_size
  chip.usable_ub_bytes:
    about: The UB that GetCoreMemSize reports.
    least: 1
    most: 4294967295
  chip.vector_cores:
    about: Vector cores, as GetCoreNumAiv counts them.
    least: 1
    most: 4294967295
    exact_chip: true
    ini: SoCInfo.vector_core_cnt
  chip.cube_cores:
    about: Cube cores, as GetCoreNumAic counts them.
    exact_chip: true
    ini: SoCInfo.cube_core_cnt
  chip.l1_bytes:
    about: The size of the L1 buffer.
    ini: AICoreSpec.l1_size
  chip.l0a_bytes:
    about: The size of the L0A buffer, for a product's left matrix.
    ini: AICoreSpec.l0_a_size
  chip.l0b_bytes:
    about: The size of the L0B buffer, for a product's right matrix.
    ini: AICoreSpec.l0_b_size
  chip.l0c_bytes:
    about: The size of the L0C buffer, for a product's result.
    ini: AICoreSpec.l0_c_size
  chip.l2_bytes:
    about: The size of the L2 cache.
    exact_chip: true
    ini: SoCInfo.l2_size
  chip.usable_l1_bytes:
    about: The L1 that GetCoreMemSize reports.
  chip.bias_table_bytes:
    about: The size of the bias table; 0 without one.
    ini: AICoreSpec.bt_size
  chip.fixpipe_bytes:
    about: The size of the fixpipe buffer, for a product's scales; 0 without one.
    ini: AICoreSpec.fb0_size
