# yaml-language-server: $schema=../schemas/rules.schema.json
# What is known of hardware. An architecture or chip states a fact under its short name, and rules read it under the
# full one. An architecture's facts follow `like`; a chip's never do. `ini` is the fact's place in a CANN platform file.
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
    about: Global memory that the library needs for itself, as GetLibApiWorkSpaceSize returns it.
  arch.reserved_ub_bytes:
    about: UB that GetCoreMemSize does not report.
    default: 0
  arch.api_reserve_bytes:
    about: Usable UB that the API keeps for itself, unless the kernel is built with --cce-disable-asc-reserved-ubuf.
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

  chip.ub_bytes:
    about: The size of the Unified Buffer.
    ini: AICoreSpec.ub_size
  chip.usable_ub_bytes:
    about: The UB that GetCoreMemSize reports; unless stated, ub_bytes less the architecture's reserved_ub_bytes.
  chip.vector_cores:
    about: Vector cores, as GetCoreNumAiv counts them.
    ini: SoCInfo.vector_core_cnt
  chip.cube_cores:
    about: Cube cores, as GetCoreNumAic counts them.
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
    ini: SoCInfo.l2_size
