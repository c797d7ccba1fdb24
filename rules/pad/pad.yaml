# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  pad.limits:
    require:
      - that: prod(shape) * sizeof(dtype) % BLOCK_BYTES == 0
        message: >-
          the input ({prod(shape) * sizeof(dtype)} bytes) does not fill whole {arch.block_bytes}-byte blocks;
          add rows until it does
        vendor: warns

tables:
  pad.size:
    about: Least and most scratch space Pad can use.
    include: [pad.buffers, pad.support, pad.limits]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    no_kernel: [DAV_3002, DAV_3003, DAV_3113]
    require:
      - that: width * sizeof(dtype) >= BLOCK_BYTES
        message: >-
          a row of {width} is shorter than one {BLOCK_BYTES}-byte block, so Pad has no tiling;
          pad the last axis to {BLOCK_BYTES // sizeof(dtype)}
        vendor: warns
    outputs:
      min_bytes: least_bytes
      max_bytes: most_bytes
    reproduces: [GetPadMaxMinTmpSize]
    examples:
      - {arch: DAV_2201, given: {shape: [15, 512], dtype: float16}, expect: {min_bytes: 1024, max_bytes: 491520}}
      - {arch: DAV_3510, given: {shape: [2, 3584], dtype: float32}, expect: {min_bytes: 1024, max_bytes: 458752}}
      - arch: DAV_3510
        as_vendor: true
        given: {shape: [600, 7], dtype: float16}
        expect: {min_bytes: 1024, max_bytes: 269312}
        warns: does not fill whole 32-byte blocks

  pad.tiling:
    about: How Pad splits its input to fit a workspace.
    include: [pad.tiler, pad.support, pad.limits]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    no_kernel: [DAV_3002, DAV_3003, DAV_3113]
    inputs:
      valid_shape: {type: shape, default: shape, about: The part of the input that holds data.}
    require:
      - that: len(valid_shape) == 2
        message: valid_shape must be 2-D like the shape, not {valid_shape}; give it as [height, width]
      - that: width >= block_lanes
        message: a row of {width} is shorter than one {arch.block_bytes}-byte block; pad the last axis to {block_lanes}
      - that: width * sizeof(dtype) < pow2(32) and (prod(shape) < pow2(32) or tiles == 0)
        message: the vendor counts in 32 bits, and {shape} overflows them; use a smaller shape
      - that: valid_shape[0] <= height and valid_shape[1] <= width
        message: valid_shape {valid_shape} reaches outside the shape {shape}; make it no larger on either axis
        vendor: warns
      - that: width <= align_up(valid_shape[1], block_lanes)
        message: >-
          Pad fills only the last block of a row, so it cannot pad {valid_shape[1]} to {width};
          keep the last axis to {align_up(valid_shape[1], block_lanes)}
        vendor: warns
    ensure:
      - that: heightFractal * heightTiling + heightFractalTail == height
        message: the passes do not cover the {height} rows exactly
      - that: tiles == 0 or widthFractal * widthTiling + widthFractalTail == width
        message: the passes do not cover a row of {width} exactly
    values:
      ROWS_PER_INSTRUCTION: 255
      # Brcb, the instruction that spreads each element over a block.
      BRCB_REPEAT_ELEMENTS: 8
      BRCB_MAX_REPEATS: 254
      block_lanes: BLOCK_BYTES // sizeof(dtype)
      pass_repeats: pass_elements // BRCB_REPEAT_ELEMENTS
      tail_repeats: left_over(prod(shape)) // BRCB_REPEAT_ELEMENTS
    struct: PadTiling
    outputs:
      srcHeight: height
      srcWidth: width
      srcOriWidth: valid_shape[1]
      widthWithoutLastBlock: width - block_lanes
      blocksPerRow: width // block_lanes
      heightTiling: ROWS_PER_INSTRUCTION
      heightFractal: height // ROWS_PER_INSTRUCTION
      heightFractalTail: height % ROWS_PER_INSTRUCTION
      mainLoopOffset: ROWS_PER_INSTRUCTION * width
      tailBlockOffset: align_down(height, ROWS_PER_INSTRUCTION) * width + widthWithoutLastBlock
      tmpBuffer1BlockNum: tiles
      tmpBuffer1RowNum: pass_elements
      tmpBuffer2Offset: buffer_elements
      widthTiling: pass_elements
      widthFractal: whole_passes(width)
      widthFractalTail: left_over(width)
      # With no tail the vendor's arithmetic wraps twice, and also ends at 0.
      widthFractalTailAlingned: align_up(left_over(width), block_lanes)
      brcbTiling: pass_elements
      brcbFractal: whole_passes(prod(shape))
      brcbFractalTail: left_over(prod(shape))
      maxRepeatTimes: BRCB_MAX_REPEATS if tiles > 0 else 0
      brcbTilingRepeatTimes: pass_repeats // BRCB_MAX_REPEATS
      brcbTilingRepeatTimesTail: pass_repeats % BRCB_MAX_REPEATS
      brcbFractalTailRepeatTimes: tail_repeats // BRCB_MAX_REPEATS
      brcbFractalTailRepeatTimesTail: tail_repeats % BRCB_MAX_REPEATS
      reserved: 0
    reproduces:
      - functions: [PadTilingFunc]
        parameters: [srcShape, oriSrcShape: shape, stackBufferSize, typeSize]
        inputs:
          valid_shape: oriSrcShape
    examples:
      - arch: DAV_2201
        given: {shape: [16, 512], dtype: float16, valid_shape: [16, 502], workspace_bytes: 35360}
        expect: {widthTiling: 544, widthFractal: 0, widthFractalTail: 512}
      - arch: DAV_2201
        given: {shape: [32, 128], dtype: float32, valid_shape: [32, 123], workspace_bytes: 10240}
        expect: {widthTiling: 160, widthFractal: 0, widthFractalTail: 128}
      - arch: DAV_3510
        as_vendor: true
        given: {shape: [64, 32], dtype: float32, valid_shape: [64, 26], workspace_bytes: 0}
        expect: {widthTiling: 0, widthFractal: 0, widthFractalTail: 0}
        warns: the buffer fields stay 0
