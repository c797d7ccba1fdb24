# yaml-language-server: $schema=../../schemas/rules.schema.json
# Examples that reach the remaining rows and checks of the tables in this folder.
examples:
  broadcast.size:
    - arch: DAV_2201
      given: {shape: [8, 1], output_shape: [8, 577], dtype: float32}
      expect: {min_bytes: 18944, max_bytes: 18944}
    - arch: DAV_2002
      given: {shape: [32, 1], output_shape: [32, 19], dtype: float16}
      expect: {min_bytes: 128, max_bytes: 1248}
    - arch: DAV_3510
      given: {shape: [1, 1, 1], output_shape: [1, 32, 2], dtype: int8}
      expect: {min_bytes: 192, max_bytes: 192}
    - {arch: DAV_2201, given: {shape: [1], output_shape: [15], dtype: float16}, expect: {min_bytes: 0, max_bytes: 0}}
    - arch: DAV_2201
      given: {shape: [1, 8], output_shape: [9, 8], dtype: int8}
      refused: does not fill whole 32-byte blocks
    - {arch: DAV_2201, given: {shape: [1], output_shape: [16, 1], dtype: float32}, refused: differ in rank}
    - {arch: DAV_2201, given: {shape: [0, 1], output_shape: [32, 32], dtype: int8}, refused: holds no elements}
    - arch: DAV_2201
      given: {shape: [2, 64, 1], output_shape: [2, 64, 129], dtype: int64}
      refused: broadcasts only 1-D and 2-D shapes
    - arch: DAV_2201
      given: {shape: [1, 193], output_shape: [9, 192], dtype: float32, reuse_source: true}
      refused: cannot broadcast
    - arch: DAV_2002
      given: {shape: [9, 1], output_shape: [9, 48], dtype: float16}
      refused: does not fill whole 32-byte blocks
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [2, 1], output_shape: [2, 768], dtype: float16}
      expect: {min_bytes: 512, max_bytes: 256}
      warns: is below its minimum
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [16, 1], output_shape: [16, 772], dtype: int64, reuse_source: true}
      expect: {min_bytes: 128, max_bytes: 512}
      warns: elements of up to 4 bytes
    # Derived: equal shapes are copied, with no scratch space.
    - arch: DAV_3003
      as_vendor: true
      given: {shape: [2, 8, 64], output_shape: [2, 8, 64], dtype: float16}
      expect: {min_bytes: 0, max_bytes: 0}
      warns: at most 2 axes
    # Derived: the vendor leaves both sizes unwritten.
    - arch: DAV_3510
      given: {shape: [16, 1], output_shape: [16, 64], dtype: float16}
      refused: only for a single element or for equal shapes
    - {arch: DAV_2201, given: {shape: [1], output_shape: [0], dtype: float16}, refused: the output}
  pad.size:
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [4, 8], dtype: float16}
      expect: {min_bytes: 1024, max_bytes: 2048}
    - {arch: DAV_2201, given: {shape: [17, 8], dtype: float32}, expect: {min_bytes: 1024, max_bytes: 9216}}
    - {arch: DAV_5102, given: {shape: [2, 40, 8], dtype: float32}, refused: the shape must be 2-D}
    # Derived from the vendor's source: with no elements its count wraps around.
    - {arch: DAV_2201, given: {shape: [0, 16], dtype: float16}, refused: holds no elements}
    # Derived: two buffers of one tile, or of 8 * 64 / 16 tiles.
    - arch: DAV_5102
      given: {shape: [8, 64], dtype: bfloat16}
      expect: {min_bytes: 1024, max_bytes: 32768}
      warns: not documented for bfloat16
    - {arch: DAV_2201, given: {shape: [8, 4], dtype: float16}, refused: so Pad has no tiling}
  pad.tiling:
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [3, 19], valid_shape: [3, 5], dtype: float16, workspace_bytes: 4096}
      expect: {srcHeight: 3, srcWidth: 19, srcOriWidth: 5, widthWithoutLastBlock: 3, blocksPerRow: 1, heightTiling: 255,
        heightFractal: 0, heightFractalTail: 3, mainLoopOffset: 4845, tailBlockOffset: 3, tmpBuffer1BlockNum: 4,
        tmpBuffer1RowNum: 64, tmpBuffer2Offset: 1024, widthTiling: 64, widthFractal: 0, widthFractalTail: 19,
        widthFractalTailAlingned: 32, brcbTiling: 64, brcbFractal: 0, brcbFractalTail: 57, maxRepeatTimes: 254,
        brcbTilingRepeatTimes: 0, brcbTilingRepeatTimesTail: 8, brcbFractalTailRepeatTimes: 0,
        brcbFractalTailRepeatTimesTail: 7, reserved: 0}
      warns: [does not fill whole 32-byte blocks, fills only the last block of a row]
    - arch: DAV_3510
      given: {shape: [8, 8], valid_shape: [8, 1], dtype: float32, workspace_bytes: 68608}
      expect: {srcHeight: 8, srcOriWidth: 1, widthWithoutLastBlock: 0, heightTiling: 255, mainLoopOffset: 2040}
    - arch: DAV_3510
      given: {shape: [3, 256], valid_shape: [3, 248], dtype: float16, workspace_bytes: 799}
      refused: holds no tile
    - arch: DAV_3510
      given: {shape: [9, 16], valid_shape: [9, 6, 1], dtype: float16, workspace_bytes: 6304}
      refused: valid_shape must be 2-D
    - arch: DAV_2201
      given: {shape: [101, 96, 2], valid_shape: [101, 92], dtype: float32, workspace_bytes: 21504}
      refused: the shape must be 2-D
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [9, 64], valid_shape: [9, 63], dtype: float16, workspace_bytes: 0}
      expect: {srcHeight: 9, srcWidth: 64, srcOriWidth: 63, widthWithoutLastBlock: 48, blocksPerRow: 4}
      warns: the buffer fields stay 0
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [17, 48], valid_shape: [17, 55], dtype: float32, workspace_bytes: 78848}
      expect: {srcHeight: 17, srcWidth: 48, srcOriWidth: 55, widthWithoutLastBlock: 40, blocksPerRow: 6}
      warns: reaches outside the shape
    # Derived from the vendor's source: the width is a multiple of widthTiling.
    - arch: DAV_2201
      given: {shape: [8, 64], dtype: float16, workspace_bytes: 2048}
      expect: {widthTiling: 32, widthFractal: 2, widthFractalTail: 0, widthFractalTailAlingned: 0, brcbFractal: 16}
    # Derived: the vendor counts the elements in 32 bits.
    - {arch: DAV_2201, given: {shape: [65536, 65536], dtype: float16, workspace_bytes: 2048}, refused: overflows them}
    # Derived: widthWithoutLastBlock wraps around.
    - arch: DAV_2201
      given: {shape: [8, 4], dtype: float16, workspace_bytes: 2048}
      refused: shorter than one 32-byte block
  unpad.size:
    - arch: DAV_3113
      as_vendor: true
      given: {shape: [2, 8], dtype: float32}
      expect: {min_bytes: 1024, max_bytes: 1024}
    - {arch: DAV_2201, given: {shape: [7, 16], dtype: float16}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_1001, given: {shape: [76, 80, 2], dtype: float16}, refused: the shape must be 2-D}
    # Derived: 64 rows of 32, each element spread over a block in two buffers.
    - {arch: DAV_2002, given: {shape: [64, 28], dtype: float16}, expect: {max_bytes: 131072}, warns: padded width}
  unpad.tiling:
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [8, 8], dtype: float16, workspace_bytes: 0}
      expect: {srcHeight: 8, srcWidth: 8, tmpBuffer1BlockNum: 0, tmpBuffer1RowNum: 0, tmpBuffer2Offset: 0,
        widthTiling: 0, widthFractal: 0, widthFractalTail: 0}
      warns: does not fill whole 32-byte blocks
    - arch: DAV_2201
      given: {shape: [2, 96], dtype: float32, workspace_bytes: 0}
      expect: {srcHeight: 2, srcWidth: 96, tmpBuffer1BlockNum: 0, tmpBuffer1RowNum: 0, tmpBuffer2Offset: 0,
        widthTiling: 0, widthFractal: 0, widthFractalTail: 0}
    - arch: DAV_2002
      as_vendor: true
      given: {shape: [17, 1], dtype: float16, workspace_bytes: 0}
      expect: {srcHeight: 17, srcWidth: 1, tmpBuffer1BlockNum: 0, tmpBuffer1RowNum: 0, tmpBuffer2Offset: 0,
        widthTiling: 0, widthFractal: 0, widthFractalTail: 0}
      warns: [does not fill whole 32-byte blocks, the buffer fields stay 0]
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [8, 32], dtype: float32, workspace_bytes: 1023}
      refused: holds no tile
    - arch: DAV_3113
      as_vendor: true
      given: {shape: [15, 8, 8], dtype: float32, workspace_bytes: 72704}
      refused: the shape must be 2-D
