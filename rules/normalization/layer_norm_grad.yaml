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

  layer_norm_grad.needs:
    include: [norm.kernels, kernel.of_3510]
    values:
      # DAV_5102 gets the host code for passes, but builds the kernel of DAV_3510, which reads no layout.
      follows_layout: not builds_3510_kernel
      register_bytes: 0 if in_place else 2 * buffer_bytes(h)
      # A pass takes all rows, or whole blocks of their statistics.
      block_rows: BLOCK_BYTES // sizeof(dtype)
      needed_bytes: min(rows, block_rows) * least_bytes if follows_layout else max(least_bytes, register_bytes)

tables:
  layer_norm_grad.size:
    about: Least and most scratch space LayerNormGrad can use.
    include: [norm.layer_size, layer_norm_grad.buffers, layer_norm_grad.needs, norm.support, norm.float32_reuse]
    ensure:
      - that: min_bytes >= needed_bytes
        message: a workspace of min_bytes ({min_bytes}) holds no pass of the tiling; give it {needed_bytes} or more
        vendor: warns
    values:
      # The vendor sizes these by the input's dtype, although the tiling fills them with float32.
      pass_bytes(pass_rows): buffers * pass_rows * h * sizeof(dtype)
      host_min_bytes:
        by_arch:
          registers: register_bytes
          passes: pass_bytes(min(rows, h))
      host_max_bytes:
        by_arch:
          registers: register_bytes
          passes: pass_bytes(max(rows, h))
    outputs:
      min_bytes: host_min_bytes if as_vendor else max(host_min_bytes, needed_bytes)
      max_bytes: host_max_bytes if as_vendor else max(host_max_bytes, min_bytes)
    reproduces: [GetLayerNormGradMaxMinTmpSize]
    examples:
      - {arch: DAV_2201, given: {shape: [1, 32, 256], dtype: float16}, expect: {min_bytes: 147456, max_bytes: 1179648}}
      - {arch: DAV_3510, given: {shape: [2, 8, 192], dtype: float32}, expect: {min_bytes: 1536, max_bytes: 1536}}
      - arch: DAV_3002
        as_vendor: true
        given: {shape: [8, 8, 64], dtype: float16}
        expect: {min_bytes: 73728, max_bytes: 73728}
        warns: no such kernel

  layer_norm_grad.tiling:
    about: How LayerNormGrad splits its rows, and lays out its buffers, in a workspace.
    include: [norm.layer_tiling, layer_norm_grad.buffers, layer_norm_grad.needs, norm.support, norm.float32_reuse]
    require:
      - that: rows * h < pow2(32)
        message: the vendor counts elements in 32 bits, and {shape} overflows them; use a smaller shape
      - that: workspace_bytes >= least_bytes
        message: a workspace of {workspace_bytes} bytes holds no row; give workspace_bytes {needed_bytes} or more
      - that: workspace_bytes >= needed_bytes
        message: >-
          the kernel needs more than the {workspace_bytes} bytes of this workspace;
          give workspace_bytes {needed_bytes} or more
        vendor: warns
    ensure:
      - that: layout_bytes <= workspace_bytes or not follows_layout
        message: >-
          the tiling lays out {layout_bytes} bytes in a workspace of {workspace_bytes};
          give workspace_bytes a multiple of {step_bytes}
        vendor: warns
      - that: not follows_layout or loopNum * nohCalSize + nohTailSize == rows
        message: '{loopNum} passes of {nohCalSize} and a tail of {nohTailSize} do not cover the {rows} rows'
    values:
      # In registers there is nothing to split, and the vendor fills in 1.
      pass_rows:
        by_arch:
          registers: 1
          passes:
            # The vendor rounds up, which is how its layout comes to overrun the workspace.
            - when: as_vendor or not follows_layout or rows_that_fit % block_rows == 0
              then: align_up(rows_that_fit, block_rows)
            - when: rows <= rows_that_fit
              then: rows
            - otherwise: align_down(rows_that_fit, block_rows)
      rows_that_fit: workspace_floats // buffers // h
      pass_floats:
        by_arch:
          registers: 1
          passes: pass_rows * h
      layout_bytes: pass_rows * least_bytes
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
        as_vendor: true
        given: {shape: [2, 2, 1152], dtype: float16, workspace_bytes: 82944}
        expect: {nohCalSize: 16}
        warns: lays out 663552 bytes
