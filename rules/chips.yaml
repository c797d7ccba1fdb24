# yaml-language-server: $schema=../schemas/rules.schema.json
# Figures from the platform files of hicann/runtime at 681ef7610d; facts.yaml says what each means.
# People may type a space for a name's `_`, or after `Ascend`. The 950 chips were first named Ascend910_95xx.
families:
  Ascend310P:
    aliases: [Atlas_300I_Duo]
  Ascend910B:
    aliases: [910B, A2, AscendA2, Atlas_A2, Atlas_800I_A2, Atlas_800T_A2]
  Ascend910_93:
    # People also say Ascend910 for these, which makes that name ambiguous.
    aliases: [A3, 910C, Ascend910C, Ascend910, AscendA3, Atlas_A3, Atlas_800I_A3, Atlas_800T_A3]
  Ascend950:
    aliases: [A5, AscendA5, Ascend950PR, Ascend950DT, Ascend910_95]

chips:
  Ascend310B1:
    {family: Ascend310B, arch: DAV_3002, ub_bytes: 253952, vector_cores: 1, cube_cores: 1,
     l1_bytes: 1048576, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 131072, l2_bytes: 4194304}
  Ascend310B2:
    {family: Ascend310B, arch: DAV_3002, ub_bytes: 253952, vector_cores: 1, cube_cores: 1,
     l1_bytes: 1048576, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 131072, l2_bytes: 4194304}
  Ascend310B3:
    {family: Ascend310B, arch: DAV_3002, ub_bytes: 253952, vector_cores: 1, cube_cores: 1,
     l1_bytes: 1048576, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 131072, l2_bytes: 4194304}
  Ascend310B4:
    {family: Ascend310B, arch: DAV_3002, ub_bytes: 253952, vector_cores: 1, cube_cores: 1,
     l1_bytes: 1048576, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 131072, l2_bytes: 4194304}

  Ascend310P1:
    {family: Ascend310P, arch: DAV_2002, ub_bytes: 262144, vector_cores: 10, cube_cores: 10,
     l1_bytes: 1048576, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 16777216}
  Ascend310P3:
    {family: Ascend310P, arch: DAV_2002, ub_bytes: 262144, vector_cores: 8, cube_cores: 8,
     l1_bytes: 1048576, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 16777216}
  Ascend310P5:
    {family: Ascend310P, arch: DAV_2002, ub_bytes: 262144, vector_cores: 8, cube_cores: 8,
     l1_bytes: 1048576, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 16777216}
  Ascend310P7:
    {family: Ascend310P, arch: DAV_2002, ub_bytes: 262144, vector_cores: 8, cube_cores: 8,
     l1_bytes: 1048576, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 16777216}

  Ascend350_354f:
    {family: Ascend350, arch: DAV_3510, ub_bytes: 253952, vector_cores: 28, cube_cores: 14,
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 58720256}
  Ascend350_355e:
    {family: Ascend350, arch: DAV_3510, ub_bytes: 253952, vector_cores: 32, cube_cores: 16,
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 67108864}

  Ascend910A:
    {family: Ascend910, arch: DAV_1001, ub_bytes: 262144, vector_cores: 32, cube_cores: 32,
     l1_bytes: 1048576, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 33554432}
  Ascend910B:
    {family: Ascend910, arch: DAV_1001, ub_bytes: 262144, vector_cores: 30, cube_cores: 30,
     l1_bytes: 1048576, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 33554432}
  Ascend910PremiumA:
    {family: Ascend910, arch: DAV_1001, ub_bytes: 262144, vector_cores: 32, cube_cores: 32,
     l1_bytes: 1048576, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 33554432}
  Ascend910ProA:
    {family: Ascend910, arch: DAV_1001, ub_bytes: 262144, vector_cores: 32, cube_cores: 32,
     l1_bytes: 1048576, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 33554432}
  Ascend910ProB:
    {family: Ascend910, arch: DAV_1001, ub_bytes: 262144, vector_cores: 30, cube_cores: 30,
     l1_bytes: 1048576, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 33554432}

  Ascend910B1:
    {family: Ascend910B, arch: DAV_2201, ub_bytes: 196608, vector_cores: 48, cube_cores: 24,
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 131072, l2_bytes: 201326592}
  Ascend910B2:
    {family: Ascend910B, arch: DAV_2201, ub_bytes: 196608, vector_cores: 48, cube_cores: 24,
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 131072, l2_bytes: 201326592}
  Ascend910B2C:
    {family: Ascend910B, arch: DAV_2201, ub_bytes: 196608, vector_cores: 48, cube_cores: 24,
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 131072, l2_bytes: 201326592}
  Ascend910B3:
    {family: Ascend910B, arch: DAV_2201, ub_bytes: 196608, vector_cores: 40, cube_cores: 20,
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 131072, l2_bytes: 201326592}
  Ascend910B4:
    {family: Ascend910B, arch: DAV_2201, ub_bytes: 196608, vector_cores: 40, cube_cores: 20,
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 131072, l2_bytes: 100663296}
  Ascend910B4-1:
    {family: Ascend910B, arch: DAV_2201, ub_bytes: 196608, vector_cores: 40, cube_cores: 20,
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 131072, l2_bytes: 176160768}

  Ascend910_9362:
    {family: Ascend910_93, arch: DAV_2201, ub_bytes: 196608, vector_cores: 40, cube_cores: 20,
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 131072, l2_bytes: 176160768}
  Ascend910_9363:
    {family: Ascend910_93, arch: DAV_2201, ub_bytes: 196608, vector_cores: 40, cube_cores: 20,
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 131072, l2_bytes: 176160768}
  Ascend910_9372:
    {family: Ascend910_93, arch: DAV_2201, ub_bytes: 196608, vector_cores: 40, cube_cores: 20,
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 131072, l2_bytes: 201326592}
  Ascend910_9381:
    {family: Ascend910_93, arch: DAV_2201, ub_bytes: 196608, vector_cores: 48, cube_cores: 24,
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 131072, l2_bytes: 201326592}
  Ascend910_9382:
    {family: Ascend910_93, arch: DAV_2201, ub_bytes: 196608, vector_cores: 48, cube_cores: 24,
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 131072, l2_bytes: 201326592}
  Ascend910_9391:
    {family: Ascend910_93, arch: DAV_2201, ub_bytes: 196608, vector_cores: 48, cube_cores: 24,
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 131072, l2_bytes: 201326592}
  Ascend910_9392:
    {family: Ascend910_93, arch: DAV_2201, ub_bytes: 196608, vector_cores: 48, cube_cores: 24,
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 131072, l2_bytes: 201326592}

  Ascend950DT_950x:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 16, cube_cores: 8, aliases: [Ascend910_950x],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 33554432}
  Ascend950DT_950y:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 16, cube_cores: 8, aliases: [Ascend910_950y],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 33554432}
  Ascend950DT_9571:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 56, cube_cores: 28, aliases: [Ascend910_9571],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 134217728}
  Ascend950DT_9572:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 56, cube_cores: 28, aliases: [Ascend910_9572],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 134217728}
  Ascend950DT_9573:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 56, cube_cores: 28, aliases: [Ascend910_9573],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 117440512}
  Ascend950DT_9574:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 56, cube_cores: 28, aliases: [Ascend910_9574],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 117440512}
  Ascend950DT_9575:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 56, cube_cores: 28, aliases: [Ascend910_9575],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 134217728}
  Ascend950DT_9576:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 56, cube_cores: 28, aliases: [Ascend910_9576],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 134217728}
  Ascend950DT_9577:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 56, cube_cores: 28, aliases: [Ascend910_9577],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 117440512}
  Ascend950DT_9578:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 56, cube_cores: 28, aliases: [Ascend910_9578],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 117440512}
  Ascend950DT_9581:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 64, cube_cores: 32, aliases: [Ascend910_9581],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 134217728}
  Ascend950DT_9581x:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 64, cube_cores: 32, aliases: [Ascend910_9581x],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 134217728}
  Ascend950DT_9582:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 64, cube_cores: 32, aliases: [Ascend910_9582],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 134217728}
  Ascend950DT_9582x:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 64, cube_cores: 32, aliases: [Ascend910_9582x],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 134217728}
  Ascend950DT_9583:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 64, cube_cores: 32, aliases: [Ascend910_9583],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 117440512}
  Ascend950DT_9584:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 64, cube_cores: 32, aliases: [Ascend910_9584],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 117440512}
  Ascend950DT_9585:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 64, cube_cores: 32, aliases: [Ascend910_9585],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 134217728}
  Ascend950DT_9586:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 64, cube_cores: 32, aliases: [Ascend910_9586],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 134217728}
  Ascend950DT_9587:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 64, cube_cores: 32, aliases: [Ascend910_9587],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 117440512}
  Ascend950DT_9588:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 64, cube_cores: 32, aliases: [Ascend910_9588],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 117440512}
  Ascend950DT_9591:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 72, cube_cores: 36, aliases: [Ascend910_9591],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 134217728}
  Ascend950DT_9592:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 72, cube_cores: 36, aliases: [Ascend910_9592],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 134217728}
  Ascend950DT_9595:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 72, cube_cores: 36, aliases: [Ascend910_9595],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 134217728}
  Ascend950DT_9596:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 72, cube_cores: 36, aliases: [Ascend910_9596],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 134217728}
  Ascend950DT_95A1:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 72, cube_cores: 36, aliases: [Ascend910_95A1],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 134217728}
  Ascend950DT_95A2:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 72, cube_cores: 36, aliases: [Ascend910_95A2],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 134217728}
  Ascend950PR_950z:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 8, cube_cores: 4, aliases: [Ascend910_950z],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 16777216}
  Ascend950PR_9579:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 56, cube_cores: 28, aliases: [Ascend910_9579],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 134217728}
  Ascend950PR_957b:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 56, cube_cores: 28, aliases: [Ascend910_957b],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 117440512}
  Ascend950PR_957bx:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 56, cube_cores: 28, aliases: [Ascend910_957bx],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 117440512}
  Ascend950PR_957c:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 56, cube_cores: 28, aliases: [Ascend910_957c],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 117440512}
  Ascend950PR_957d:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 56, cube_cores: 28, aliases: [Ascend910_957d],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 100663296}
  Ascend950PR_9589:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 64, cube_cores: 32, aliases: [Ascend910_9589],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 134217728}
  Ascend950PR_958b:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 64, cube_cores: 32, aliases: [Ascend910_958b],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 117440512}
  Ascend950PR_9599:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 253952, vector_cores: 72, cube_cores: 36, aliases: [Ascend910_9599],
     l1_bytes: 524288, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 262144, l2_bytes: 134217728}

  Kirin9030:
    {family: Kirin9030, arch: DAV_3113, ub_bytes: 131072, vector_cores: 1, cube_cores: 1,
     l1_bytes: 524288, l0a_bytes: 32768, l0b_bytes: 32768, l0c_bytes: 65536, l2_bytes: 0}

  KirinX90:
    {family: KirinX90, arch: DAV_3003, ub_bytes: 131072, vector_cores: 1, cube_cores: 1,
     l1_bytes: 1048576, l0a_bytes: 65536, l0b_bytes: 65536, l0c_bytes: 131072, l2_bytes: 0}

  MC62CM12AA: {family: MC62CM12A, arch: DAV_5102, ub_bytes: 253952, vector_cores: 16}
