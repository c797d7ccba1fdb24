# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  pad.limits:
    warn:
      - unless: prod(shape) * sizeof(dtype) % BLOCK_BYTES == 0
        message: >-
          the input ({prod(shape) * sizeof(dtype)} bytes) does not fill whole 32-byte blocks;
          add rows until it does

tables:
  pad.size:
    about: Least and most scratch space Pad can use.
    include: [pad.buffers, pad.support, pad.limits]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    outputs:
      min_bytes: least_bytes
      max_bytes: most_bytes
    reproduces: [GetPadMaxMinTmpSize]
    examples:
      - arch: DAV_3510
        given: {shape: [4, 8], dtype: float16}
        expect: {min_bytes: 1024, max_bytes: 2048}
      - arch: DAV_2201
        given: {shape: [17, 8], dtype: float32}
        expect: {min_bytes: 1024, max_bytes: 9216}
      - arch: DAV_5102
        given: {shape: [2, 40, 8], dtype: float32}
        refused: true
      # Derived from the vendor's source: with no elements its count wraps around.
      - arch: DAV_2201
        given: {shape: [0, 16], dtype: float16}
        refused: holds no elements

  pad.tiling:
    about: How Pad splits its input to fit a workspace.
    include: [pad.tiler, pad.support, pad.limits]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    inputs:
      valid_shape: {type: shape, default: shape, about: The part of the input that holds data.}
    require:
      - that: len(valid_shape) == 2
        message: valid_shape must be 2-D like the shape, not {valid_shape}; give it as [height, width]
      - that: width >= block_lanes
        message: a row of {width} is shorter than one 32-byte block; pad the last axis to {block_lanes}
      - that: width * sizeof(dtype) < pow2(32) and (prod(shape) < pow2(32) or tiles == 0)
        message: the vendor counts in 32 bits, and {shape} overflows them; use a smaller shape
    warn:
      - unless: valid_shape[0] <= height and valid_shape[1] <= width
        message: valid_shape {valid_shape} reaches outside the shape {shape}; make it no larger on either axis
      - unless: tiles > 0
        message: without a workspace the buffer fields stay 0; give workspace_bytes {least_bytes} or more
      - unless: width <= align_up(valid_shape[1], block_lanes)
        message: >-
          Pad fills only the last block of a row, so it cannot pad {valid_shape[1]} to {width};
          keep the last axis to {align_up(valid_shape[1], block_lanes)}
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
        parameters: {srcShape: shape, oriSrcShape: shape, stackBufferSize: int, typeSize: int}
        inputs:
          shape: srcShape
          valid_shape: oriSrcShape
          dtype: dtype_of_size(typeSize)
          workspace_bytes: stackBufferSize
    examples:
      - arch: DAV_2201
        given: {shape: [3, 19], valid_shape: [3, 5], dtype: float16, workspace_bytes: 4096}
        expect: {srcHeight: 3, srcWidth: 19, srcOriWidth: 5, widthWithoutLastBlock: 3, blocksPerRow: 1,
          heightTiling: 255, heightFractal: 0, heightFractalTail: 3, mainLoopOffset: 4845, tailBlockOffset: 3,
          tmpBuffer1BlockNum: 4, tmpBuffer1RowNum: 64, tmpBuffer2Offset: 1024, widthTiling: 64, widthFractal: 0,
          widthFractalTail: 19, widthFractalTailAlingned: 32, brcbTiling: 64, brcbFractal: 0, brcbFractalTail: 57,
          maxRepeatTimes: 254, brcbTilingRepeatTimes: 0, brcbTilingRepeatTimesTail: 8,
          brcbFractalTailRepeatTimes: 0, brcbFractalTailRepeatTimesTail: 7, reserved: 0}
      - arch: DAV_3510
        given: {shape: [8, 8], valid_shape: [8, 1], dtype: float32, workspace_bytes: 68608}
        expect: {srcHeight: 8, srcOriWidth: 1, widthWithoutLastBlock: 0, heightTiling: 255, mainLoopOffset: 2040}
      - arch: DAV_3510
        given: {shape: [3, 256], valid_shape: [3, 248], dtype: float16, workspace_bytes: 799}
        refused: true
      - arch: DAV_3510
        given: {shape: [9, 16], valid_shape: [9, 6, 1], dtype: float16, workspace_bytes: 6304}
        refused: true
      - arch: DAV_2201
        given: {shape: [101, 96, 2], valid_shape: [101, 92], dtype: float32, workspace_bytes: 21504}
        refused: true
      - arch: DAV_2201
        given: {shape: [9, 64], valid_shape: [9, 63], dtype: float16, workspace_bytes: 0}
        expect: {srcHeight: 9, srcWidth: 64, srcOriWidth: 63, widthWithoutLastBlock: 48, blocksPerRow: 4}
        warns: true
      - arch: DAV_3510
        given: {shape: [17, 48], valid_shape: [17, 55], dtype: float32, workspace_bytes: 78848}
        expect: {srcHeight: 17, srcWidth: 48, srcOriWidth: 55, widthWithoutLastBlock: 40, blocksPerRow: 6}
        warns: true
      # Derived from the vendor's source: the width is a multiple of widthTiling.
      - arch: DAV_2201
        given: {shape: [8, 64], dtype: float16, workspace_bytes: 2048}
        expect: {widthTiling: 32, widthFractal: 2, widthFractalTail: 0, widthFractalTailAlingned: 0, brcbFractal: 16}
