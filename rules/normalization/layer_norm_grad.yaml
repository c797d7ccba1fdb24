# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  layer_norm_grad.buffers:
    needs:
      dtype: element type of the input
      reuse_source: whether the input may be overwritten
      h: length of a row
    archs:
      registers: [DAV_3510]
      passes: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_5102]
    values:
      half: dtype == float16
      # Working in a float32 input saves the buffers x1 and x2. Widening a float16 one takes three more.
      in_place: reuse_source and dtype == float32
      buffers:
        - when: half
          then: 9
        - when: in_place
          then: 4
        - otherwise: 6
      # The least workspace that the tiling accepts.
      least_bytes:
        by_arch:
          registers: 0
          passes: buffers * h * FLOAT_BYTES

tables:
  layer_norm_grad.size:
    about: Least and most scratch space LayerNormGrad can use.
    include: [norm.layer_size, layer_norm_grad.buffers, norm.support, norm.float32_reuse]
    warn:
      - unless: min_bytes >= least_bytes
        message: the tiling refuses a workspace of min_bytes ({min_bytes}); give it {least_bytes} or more
    values:
      register_bytes: 0 if in_place else 2 * buffer_bytes(h)
      # The vendor sizes these by the input's dtype, although the tiling fills them with float32.
      pass_bytes(pass_rows): buffers * pass_rows * h * sizeof(dtype)
    outputs:
      min_bytes:
        by_arch:
          registers: register_bytes
          passes: pass_bytes(min(rows, h))
      max_bytes:
        by_arch:
          registers: register_bytes
          passes: pass_bytes(max(rows, h))
    reproduces: [GetLayerNormGradMaxMinTmpSize]
    examples:
      - {arch: DAV_2201, given: {shape: [1, 32, 256], dtype: float16}, expect: {min_bytes: 147456, max_bytes: 1179648}}
      - {arch: DAV_3510, given: {shape: [2, 8, 192], dtype: float32}, expect: {min_bytes: 1536, max_bytes: 1536}}
      - arch: DAV_3002
        given: {shape: [8, 8, 64], dtype: float16}
        expect: {min_bytes: 73728, max_bytes: 73728}
        warns: no such kernel

  layer_norm_grad.tiling:
    about: How LayerNormGrad splits its rows, and lays out its buffers, in a workspace.
    include: [norm.layer_tiling, layer_norm_grad.buffers, norm.support, norm.float32_reuse]
    require:
      - that: rows * h < pow2(32)
        message: the vendor counts elements in 32 bits, and {shape} overflows them; use a smaller shape
      - that: workspace_bytes >= least_bytes
        message: >-
          a workspace of {workspace_bytes} bytes holds no row; give workspace_bytes {least_bytes} or more,
          and {step_bytes} to hold all that the tiling lays out
    warn:
      - unless: layout_bytes <= workspace_bytes
        message: >-
          the tiling lays out {layout_bytes} bytes in a workspace of {workspace_bytes};
          give workspace_bytes {safe_workspace_bytes}, or another multiple of {step_bytes}
        in_fit: refused
    values:
      block_rows: BLOCK_BYTES // sizeof(dtype)
      # The rows that fit are rounded up, not down, which is how the layout comes to overrun the workspace.
      # In registers there is nothing to split, and the vendor fills in 1.
      pass_rows:
        by_arch:
          registers: 1
          passes: align_up(workspace_floats // buffers // h, block_rows)
      pass_floats:
        by_arch:
          registers: 1
          passes: pass_rows * h
      layout_bytes: pass_rows * least_bytes
      # The nearest workspace that holds its own layout. `fit` gives the tiling this one.
      safe_workspace_bytes: workspace_bytes if step_bytes == 0 else max(workspace_bytes // step_bytes, 1) * step_bytes
      step_bytes: least_bytes * block_rows
      start_of(buffer): buffer * pass_floats
    struct: LayerNormGradTiling
    in_bytes: [stackBufferSize]
    outputs:
      stackBufferSize: workspace_bytes
      bLength: shape[0]
      sLength: shape[1]
      hLength: h
      originalHLength: original_length
      oneCalSize: pass_floats
      nohCalSize: pass_rows
      loopNum: rows * h // pass_floats
      tailSize: rows * h % pass_floats
      nohTailSize: tailSize // h
      tmpTensorBSHPos: start_of(0)
      tmpTensorBSHSize: pass_floats
      pdVarTensorPos: start_of(1)
      pdVarTensorSize: pass_floats
      pdMeanTensorPos: start_of(2)
      pdMeanTensorSize: pass_floats
      x1TensorPos: 0 if in_place else start_of(3)
      x1TensorSize: pass_floats
      x2TensorPos: 0 if in_place else start_of(4)
      x2TensorSize: pass_floats
      x3TensorPos: start_of(3) if in_place else start_of(5)
      x3TensorSize: pass_floats
      tmpTensorPos: start_of(6) if half else 0
      tmpTensorSize: pass_floats
      tmpTensor1Pos: start_of(7) if half else 0
      tmpTensor1Size: pass_floats
      tmpTensor2Pos: start_of(8) if half else 0
      tmpTensor2Size: pass_floats
      lastDimValueBack: float32_bits(float32_div(1, original_length))
      lastDimValueBackMulTwo: float32_bits(float32_div(2, original_length))
    reproduces: [GetLayerNormGradNDTilingInfo]
    examples:
      - arch: DAV_3510
        given: {shape: [8, 1, 8192], dtype: float16, original_length: 8191, workspace_bytes: 65536}
        expect: {nohCalSize: 1, loopNum: 65536, nohTailSize: 0}
      - arch: DAV_2002
        given: {shape: [8, 65, 64], dtype: float32, workspace_bytes: 98304}
        expect: {nohCalSize: 64, loopNum: 8, nohTailSize: 8}
      # Derived: 2 rows fit, which round up to 16, in 9 buffers of 16 * 1152 floats.
      - arch: DAV_2201
        given: {shape: [2, 2, 1152], dtype: float16, workspace_bytes: 82944}
        expect: {nohCalSize: 16}
        warns: lays out 663552 bytes
