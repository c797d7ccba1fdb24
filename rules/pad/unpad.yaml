# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  unpad.archs:
    archs:
      in_place: [DAV_2201, DAV_3510, DAV_5102]
      transposing: [DAV_1001, DAV_2002, DAV_3002, DAV_3003, DAV_3113]
    values:
      needs_scratch: {by_arch: {in_place: false, transposing: true}}

  unpad.limits:
    warn:
      - unless: width * sizeof(dtype) % BLOCK_BYTES == 0
        message: >-
          the last axis ({width}) does not fill whole {arch.block_bytes}-byte blocks;
          give the padded width, {align_up(width, BLOCK_BYTES // sizeof(dtype))}

tables:
  unpad.size:
    about: Least and most scratch space UnPad can use.
    include: [pad.buffers, unpad.archs, pad.support, unpad.limits, check.warn_if_empty]
    no_kernel: [DAV_3002, DAV_3003, DAV_3113]
    values:
      spread_width: width if as_vendor else align_up(width, BLOCK_BYTES // sizeof(dtype))
    outputs:
      min_bytes: least_bytes if needs_scratch else 0
      max_bytes: most_bytes if needs_scratch else 0
    reproduces: [GetUnPadMaxMinTmpSize]
    examples:
      - {arch: DAV_3510, given: {shape: [2, 4096], dtype: float16}, expect: {min_bytes: 0, max_bytes: 0}}
      - {arch: DAV_2002, given: {shape: [16, 640], dtype: float32}, expect: {min_bytes: 1024, max_bytes: 655360}}
      - arch: DAV_2201
        given: {shape: [64, 28], dtype: float16}
        expect: {min_bytes: 0, max_bytes: 0}
        warns: does not fill whole 32-byte blocks

  unpad.tiling:
    about: How UnPad splits its input to fit a workspace.
    include: [pad.tiler, unpad.archs, pad.support]
    no_kernel: [DAV_3002, DAV_3003, DAV_3113]
    require:
      - that: width * sizeof(dtype) % BLOCK_BYTES == 0
        message: >-
          the last axis ({width}) does not fill whole {BLOCK_BYTES}-byte blocks;
          give the padded width, {align_up(width, BLOCK_BYTES // sizeof(dtype))}
        vendor: warns
    ensure:
      - that: tiles == 0 or (widthFractal - 1) * widthTiling + widthFractalTail == width
        message: the passes do not cover a row of {width} exactly
    struct: UnPadTiling
    outputs:
      srcHeight: height
      srcWidth: width
      tmpBuffer1BlockNum: tiles
      tmpBuffer1RowNum: pass_elements
      tmpBuffer2Offset: buffer_elements
      widthTiling: pass_elements
      # Unlike in Pad, the tail counts as a pass, and the last pass is the tail even if it is whole.
      widthFractal: whole_passes(width) + (1 if left_over(width) > 0 else 0)
      widthFractalTail: left_over(width) if left_over(width) > 0 else pass_elements
    reproduces:
      - functions: [UnPadTilingFunc]
        parameters: [srcShape, stackBufferSize, typeSize]
    examples:
      - arch: DAV_3510
        given: {shape: [8, 1024], dtype: float32, workspace_bytes: 94208}
        expect: {widthTiling: 1472, widthFractal: 1, widthFractalTail: 1024}
      - arch: DAV_3003
        as_vendor: true
        given: {shape: [8, 1152], dtype: float16, workspace_bytes: 8192}
        expect: {widthTiling: 128, widthFractal: 9, widthFractalTail: 128}
      - arch: DAV_2002
        as_vendor: true
        given: {shape: [1, 1024], dtype: float32, workspace_bytes: 0}
        expect: {widthTiling: 0, widthFractal: 0, widthFractalTail: 0}
        warns: the buffer fields stay 0
      # Derived: this kernel reads only the height and the width.
      - arch: DAV_2201
        given: {shape: [8, 64], dtype: float16, workspace_bytes: 512}
        expect: {srcHeight: 8, srcWidth: 64}
      - arch: DAV_2201
        as_vendor: true
        given: {shape: [8, 64], dtype: float16, workspace_bytes: 512}
        refused: holds no tile
