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
    system_workspace_bytes: 2MiB
    api_reserve_bytes: 8KiB
  DAV_2002:
    aliases: [dav-m200, dav-m200-vec]
    system_workspace_bytes: 2MiB
    api_reserve_bytes: 8KiB
  DAV_2201:
    aliases: [dav-c220, dav-c220-vec, dav-c220-cube]
    system_workspace_bytes: 16MiB
    reserved_ub_bytes: 256
    reserved_l1_bytes: 256
    api_reserve_bytes: 8KiB
    can_free_api_reserve: 1
  # Here and on DAV_5102 the kernel skips 16 MiB of the workspace, though GetLibApiWorkSpaceSize reports 2 MiB.
  DAV_3002:
    aliases: [dav-m300]
    vector_register_bytes: 256
    system_workspace_bytes: 16MiB
  # The kernel headers of these two end UB at 118 KiB.
  DAV_3003:
    aliases: [dav-l300]
    vector_register_bytes: 256
    system_workspace_bytes: 2MiB
    fixed_reserve_bytes: 10KiB
  DAV_3113:
    aliases: [dav-l311]
    vector_register_bytes: 256
    system_workspace_bytes: 2MiB
    fixed_reserve_bytes: 10KiB
  # dav-c310 does not tell these two apart, so it is listed under both and refused as ambiguous.
  DAV_3510:
    aliases: [dav-c310, dav-c310-vec, dav-c310-cube]
    vector_register_bytes: 256
    system_workspace_bytes: 16MiB
    hidden_api_reserve_bytes: 2KiB
    can_free_api_reserve: 1
    min_data_cache_bytes: 32KiB
    max_data_cache_bytes: 128KiB
  DAV_5102:
    aliases: [dav-c310]
    vector_register_bytes: 256
    system_workspace_bytes: 16MiB
    min_data_cache_bytes: 32KiB
    max_data_cache_bytes: 128KiB

  # From hicann/asc-devkit at e698f36008, which may not be released yet. Its host code takes DAV_3510's branches.
  # The code of whole operators and of Matmul was not read for it.
  DAV_9201:
    like: DAV_3510
    unsupported: [op.*, select_simt.*, matmul.*]
    hidden_api_reserve_bytes: unknown
    can_free_api_reserve: unknown
    min_data_cache_bytes: unknown
    max_data_cache_bytes: unknown
  # From the same repository at 31dc8e3699: the operators whose host code names it, always beside DAV_5102.
  DAV_5162:
    like: DAV_5102
    aliases: [Ascend5162]
    only: [cos_config.*, digamma.*, fma.*, hypot.*, is_inf.*, is_nan.*, layer_norm_rstd.*, log_softmax.size,
      normalize.*, power.*, rint.*, sin_config.*, sincos.*, sort_radix.*, topk.*, topk_radix.*, unpad.*,
      welford_update.*]
    system_workspace_bytes: unknown
    min_data_cache_bytes: unknown
    max_data_cache_bytes: unknown
