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
          the last axis ({width}) does not fill whole 32-byte blocks;
          give the padded width, {align_up(width, BLOCK_BYTES // sizeof(dtype))}

tables:
  unpad.size:
    about: Least and most scratch space UnPad can use.
    include: [pad.buffers, unpad.archs, pad.support, unpad.limits]
    outputs:
      min_bytes: least_bytes if needs_scratch else 0
      max_bytes: most_bytes if needs_scratch else 0
    reproduces: [GetUnPadMaxMinTmpSize]
    examples:
      - arch: DAV_3113
        given: {shape: [2, 8], dtype: float32}
        expect: {min_bytes: 1024, max_bytes: 1024}
      - arch: DAV_2201
        given: {shape: [7, 16], dtype: float16}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_1001
        given: {shape: [76, 80, 2], dtype: float16}
        refused: true

  unpad.tiling:
    about: How UnPad splits its input to fit a workspace.
    include: [pad.tiler, unpad.archs, pad.support, unpad.limits]
    warn:
      - unless: tiles > 0 or not needs_scratch
        message: without a workspace the buffer fields stay 0; give workspace_bytes {least_bytes} or more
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
        parameters: {srcShape: shape, stackBufferSize: int, typeSize: int}
        inputs:
          shape: srcShape
          dtype: dtype_of_size(typeSize)
          workspace_bytes: stackBufferSize
    examples:
      - arch: DAV_2201
        given: {shape: [8, 8], dtype: float16, workspace_bytes: 0}
        expect: {srcHeight: 8, srcWidth: 8, tmpBuffer1BlockNum: 0, tmpBuffer1RowNum: 0, tmpBuffer2Offset: 0,
          widthTiling: 0, widthFractal: 0, widthFractalTail: 0}
      - arch: DAV_2201
        given: {shape: [2, 96], dtype: float32, workspace_bytes: 0}
        expect: {srcHeight: 2, srcWidth: 96, tmpBuffer1BlockNum: 0, tmpBuffer1RowNum: 0, tmpBuffer2Offset: 0,
          widthTiling: 0, widthFractal: 0, widthFractalTail: 0}
      - arch: DAV_2002
        given: {shape: [17, 1], dtype: float16, workspace_bytes: 0}
        expect: {srcHeight: 17, srcWidth: 1, tmpBuffer1BlockNum: 0, tmpBuffer1RowNum: 0, tmpBuffer2Offset: 0,
          widthTiling: 0, widthFractal: 0, widthFractalTail: 0}
        warns: true
      - arch: DAV_3510
        given: {shape: [8, 32], dtype: float32, workspace_bytes: 1023}
        refused: true
      - arch: DAV_3113
        given: {shape: [15, 8, 8], dtype: float32, workspace_bytes: 72704}
        refused: true
