# yaml-language-server: $schema=../schemas/rules.schema.json
# Figures from the platform files of hicann/runtime at 681ef7610d; facts.yaml says what each means. The bias tables are
# from asc-devkit's sys_constants.h. A family's facts hold for each of its chips; one that is left out is unknown.
# People may type a space for a name's `_`, or after `Ascend`. The 950 chips were first named Ascend910_95xx.
families:
  Ascend310B:
    l1_bytes: 1MiB
    l0a_bytes: 64KiB
    l0b_bytes: 64KiB
    l0c_bytes: 128KiB
    bias_table_bytes: 1KiB
  Ascend310P:
    aliases: [Atlas_300I_Duo]
    l1_bytes: 1MiB
    l0a_bytes: 64KiB
    l0b_bytes: 64KiB
    l0c_bytes: 256KiB
    bias_table_bytes: 0
    fixpipe_bytes: 0
  Ascend350:
    l1_bytes: 512KiB
    l0a_bytes: 64KiB
    l0b_bytes: 64KiB
    l0c_bytes: 256KiB
    bias_table_bytes: 4KiB
    fixpipe_bytes: 4KiB
  Ascend910:
    l1_bytes: 1MiB
    l0a_bytes: 64KiB
    l0b_bytes: 64KiB
    l0c_bytes: 256KiB
    bias_table_bytes: 0
    fixpipe_bytes: 0
  Ascend910B:
    aliases: [910B, A2, AscendA2, Atlas_A2, Atlas_800I_A2, Atlas_800T_A2]
    l1_bytes: 512KiB
    l0a_bytes: 64KiB
    l0b_bytes: 64KiB
    l0c_bytes: 128KiB
    bias_table_bytes: 1KiB
    fixpipe_bytes: 2KiB
  Ascend910_93:
    # People also say Ascend910 for these, which makes that name ambiguous.
    aliases: [A3, 910C, Ascend910C, Ascend910, AscendA3, Atlas_A3, Atlas_800I_A3, Atlas_800T_A3]
    l1_bytes: 512KiB
    l0a_bytes: 64KiB
    l0b_bytes: 64KiB
    l0c_bytes: 128KiB
    bias_table_bytes: 1KiB
    fixpipe_bytes: 2KiB
  Ascend950:
    aliases: [A5, AscendA5, Ascend950PR, Ascend950DT, Ascend910_95]
    l1_bytes: 512KiB
    l0a_bytes: 64KiB
    l0b_bytes: 64KiB
    l0c_bytes: 256KiB
    bias_table_bytes: 4KiB
    fixpipe_bytes: 4KiB
  Kirin9030:
    l1_bytes: 512KiB
    l0a_bytes: 32KiB
    l0b_bytes: 32KiB
    l0c_bytes: 64KiB
    bias_table_bytes: 1KiB
  KirinX90:
    l1_bytes: 1MiB
    l0a_bytes: 64KiB
    l0b_bytes: 64KiB
    l0c_bytes: 128KiB
    bias_table_bytes: 1KiB

chips:
  Ascend310B1: {family: Ascend310B, arch: DAV_3002, ub_bytes: 248KiB, vector_cores: 1, cube_cores: 1, l2_bytes: 4MiB}
  Ascend310B2: {family: Ascend310B, arch: DAV_3002, ub_bytes: 248KiB, vector_cores: 1, cube_cores: 1, l2_bytes: 4MiB}
  Ascend310B3: {family: Ascend310B, arch: DAV_3002, ub_bytes: 248KiB, vector_cores: 1, cube_cores: 1, l2_bytes: 4MiB}
  Ascend310B4: {family: Ascend310B, arch: DAV_3002, ub_bytes: 248KiB, vector_cores: 1, cube_cores: 1, l2_bytes: 4MiB}

  Ascend310P1: {family: Ascend310P, arch: DAV_2002, ub_bytes: 256KiB, vector_cores: 10, cube_cores: 10, l2_bytes: 16MiB}
  Ascend310P3: {family: Ascend310P, arch: DAV_2002, ub_bytes: 256KiB, vector_cores: 8, cube_cores: 8, l2_bytes: 16MiB}
  Ascend310P5: {family: Ascend310P, arch: DAV_2002, ub_bytes: 256KiB, vector_cores: 8, cube_cores: 8, l2_bytes: 16MiB}
  Ascend310P7: {family: Ascend310P, arch: DAV_2002, ub_bytes: 256KiB, vector_cores: 8, cube_cores: 8, l2_bytes: 16MiB}

  Ascend350_354f:
    {family: Ascend350, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 28, cube_cores: 14, l2_bytes: 56MiB}
  Ascend350_355e:
    {family: Ascend350, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 32, cube_cores: 16, l2_bytes: 64MiB}

  Ascend910A: {family: Ascend910, arch: DAV_1001, ub_bytes: 256KiB, vector_cores: 32, cube_cores: 32, l2_bytes: 32MiB}
  Ascend910B: {family: Ascend910, arch: DAV_1001, ub_bytes: 256KiB, vector_cores: 30, cube_cores: 30, l2_bytes: 32MiB}
  Ascend910PremiumA:
    {family: Ascend910, arch: DAV_1001, ub_bytes: 256KiB, vector_cores: 32, cube_cores: 32, l2_bytes: 32MiB}
  Ascend910ProA:
    {family: Ascend910, arch: DAV_1001, ub_bytes: 256KiB, vector_cores: 32, cube_cores: 32, l2_bytes: 32MiB}
  Ascend910ProB:
    {family: Ascend910, arch: DAV_1001, ub_bytes: 256KiB, vector_cores: 30, cube_cores: 30, l2_bytes: 32MiB}

  Ascend910B1:
    {family: Ascend910B, arch: DAV_2201, ub_bytes: 192KiB, vector_cores: 48, cube_cores: 24, l2_bytes: 192MiB}
  Ascend910B2:
    {family: Ascend910B, arch: DAV_2201, ub_bytes: 192KiB, vector_cores: 48, cube_cores: 24, l2_bytes: 192MiB}
  Ascend910B2C:
    {family: Ascend910B, arch: DAV_2201, ub_bytes: 192KiB, vector_cores: 48, cube_cores: 24, l2_bytes: 192MiB}
  Ascend910B3:
    {family: Ascend910B, arch: DAV_2201, ub_bytes: 192KiB, vector_cores: 40, cube_cores: 20, l2_bytes: 192MiB}
  Ascend910B4: {family: Ascend910B, arch: DAV_2201, ub_bytes: 192KiB, vector_cores: 40, cube_cores: 20, l2_bytes: 96MiB}
  Ascend910B4-1:
    {family: Ascend910B, arch: DAV_2201, ub_bytes: 192KiB, vector_cores: 40, cube_cores: 20, l2_bytes: 168MiB}

  Ascend910_9362:
    {family: Ascend910_93, arch: DAV_2201, ub_bytes: 192KiB, vector_cores: 40, cube_cores: 20, l2_bytes: 168MiB}
  Ascend910_9363:
    {family: Ascend910_93, arch: DAV_2201, ub_bytes: 192KiB, vector_cores: 40, cube_cores: 20, l2_bytes: 168MiB}
  Ascend910_9372:
    {family: Ascend910_93, arch: DAV_2201, ub_bytes: 192KiB, vector_cores: 40, cube_cores: 20, l2_bytes: 192MiB}
  Ascend910_9381:
    {family: Ascend910_93, arch: DAV_2201, ub_bytes: 192KiB, vector_cores: 48, cube_cores: 24, l2_bytes: 192MiB}
  Ascend910_9382:
    {family: Ascend910_93, arch: DAV_2201, ub_bytes: 192KiB, vector_cores: 48, cube_cores: 24, l2_bytes: 192MiB}
  Ascend910_9391:
    {family: Ascend910_93, arch: DAV_2201, ub_bytes: 192KiB, vector_cores: 48, cube_cores: 24, l2_bytes: 192MiB}
  Ascend910_9392:
    {family: Ascend910_93, arch: DAV_2201, ub_bytes: 192KiB, vector_cores: 48, cube_cores: 24, l2_bytes: 192MiB}

  Ascend950DT_950x:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 16, cube_cores: 8, l2_bytes: 32MiB,
     aliases: [Ascend910_950x]}
  Ascend950DT_950y:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 16, cube_cores: 8, l2_bytes: 32MiB,
     aliases: [Ascend910_950y]}
  Ascend950DT_9571:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 56, cube_cores: 28, l2_bytes: 128MiB,
     aliases: [Ascend910_9571]}
  Ascend950DT_9572:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 56, cube_cores: 28, l2_bytes: 128MiB,
     aliases: [Ascend910_9572]}
  Ascend950DT_9573:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 56, cube_cores: 28, l2_bytes: 112MiB,
     aliases: [Ascend910_9573]}
  Ascend950DT_9574:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 56, cube_cores: 28, l2_bytes: 112MiB,
     aliases: [Ascend910_9574]}
  Ascend950DT_9575:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 56, cube_cores: 28, l2_bytes: 128MiB,
     aliases: [Ascend910_9575]}
  Ascend950DT_9576:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 56, cube_cores: 28, l2_bytes: 128MiB,
     aliases: [Ascend910_9576]}
  Ascend950DT_9577:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 56, cube_cores: 28, l2_bytes: 112MiB,
     aliases: [Ascend910_9577]}
  Ascend950DT_9578:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 56, cube_cores: 28, l2_bytes: 112MiB,
     aliases: [Ascend910_9578]}
  Ascend950DT_9581:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 64, cube_cores: 32, l2_bytes: 128MiB,
     aliases: [Ascend910_9581]}
  Ascend950DT_9581x:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 64, cube_cores: 32, l2_bytes: 128MiB,
     aliases: [Ascend910_9581x]}
  Ascend950DT_9582:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 64, cube_cores: 32, l2_bytes: 128MiB,
     aliases: [Ascend910_9582]}
  Ascend950DT_9582x:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 64, cube_cores: 32, l2_bytes: 128MiB,
     aliases: [Ascend910_9582x]}
  Ascend950DT_9583:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 64, cube_cores: 32, l2_bytes: 112MiB,
     aliases: [Ascend910_9583]}
  Ascend950DT_9584:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 64, cube_cores: 32, l2_bytes: 112MiB,
     aliases: [Ascend910_9584]}
  Ascend950DT_9585:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 64, cube_cores: 32, l2_bytes: 128MiB,
     aliases: [Ascend910_9585]}
  Ascend950DT_9586:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 64, cube_cores: 32, l2_bytes: 128MiB,
     aliases: [Ascend910_9586]}
  Ascend950DT_9587:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 64, cube_cores: 32, l2_bytes: 112MiB,
     aliases: [Ascend910_9587]}
  Ascend950DT_9588:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 64, cube_cores: 32, l2_bytes: 112MiB,
     aliases: [Ascend910_9588]}
  Ascend950DT_9591:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 72, cube_cores: 36, l2_bytes: 128MiB,
     aliases: [Ascend910_9591]}
  Ascend950DT_9592:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 72, cube_cores: 36, l2_bytes: 128MiB,
     aliases: [Ascend910_9592]}
  Ascend950DT_9595:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 72, cube_cores: 36, l2_bytes: 128MiB,
     aliases: [Ascend910_9595]}
  Ascend950DT_9596:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 72, cube_cores: 36, l2_bytes: 128MiB,
     aliases: [Ascend910_9596]}
  Ascend950DT_95A1:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 72, cube_cores: 36, l2_bytes: 128MiB,
     aliases: [Ascend910_95A1]}
  Ascend950DT_95A2:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 72, cube_cores: 36, l2_bytes: 128MiB,
     aliases: [Ascend910_95A2]}
  Ascend950PR_950z:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 8, cube_cores: 4, l2_bytes: 16MiB,
     aliases: [Ascend910_950z]}
  Ascend950PR_9579:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 56, cube_cores: 28, l2_bytes: 128MiB,
     aliases: [Ascend910_9579]}
  Ascend950PR_957b:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 56, cube_cores: 28, l2_bytes: 112MiB,
     aliases: [Ascend910_957b]}
  Ascend950PR_957bx:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 56, cube_cores: 28, l2_bytes: 112MiB,
     aliases: [Ascend910_957bx]}
  Ascend950PR_957c:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 56, cube_cores: 28, l2_bytes: 112MiB,
     aliases: [Ascend910_957c]}
  Ascend950PR_957d:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 56, cube_cores: 28, l2_bytes: 96MiB,
     aliases: [Ascend910_957d]}
  Ascend950PR_9589:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 64, cube_cores: 32, l2_bytes: 128MiB,
     aliases: [Ascend910_9589]}
  Ascend950PR_958b:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 64, cube_cores: 32, l2_bytes: 112MiB,
     aliases: [Ascend910_958b]}
  # No platform file was found for this one. AscendNPU-IR's NPUTargetSpec.td gives it the family's L1 and L0.
  Ascend950PR_958d:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 64, cube_cores: 32, l2_bytes: 112MiB}
  Ascend950PR_9599:
    {family: Ascend950, arch: DAV_3510, ub_bytes: 248KiB, vector_cores: 72, cube_cores: 36, l2_bytes: 128MiB,
     aliases: [Ascend910_9599]}

  Kirin9030: {family: Kirin9030, arch: DAV_3113, ub_bytes: 128KiB, vector_cores: 1, cube_cores: 1, l2_bytes: 0}

  KirinX90: {family: KirinX90, arch: DAV_3003, ub_bytes: 128KiB, vector_cores: 1, cube_cores: 1, l2_bytes: 0}

  MC62CM12AA: {family: MC62CM12A, arch: DAV_5102, ub_bytes: 248KiB, vector_cores: 16}

  # No platform file was found for any of these, so they have no facts and go by one name.
  Ascend960DT:
    arch: DAV_9201
    ub_bytes: unknown
    aliases: [Ascend960DT_961BY, Ascend960DT_961BZ, Ascend960DT_966B7, Ascend960DT_966B8, Ascend960DT_966B8Z,
      Ascend960DT_968B7, Ascend960DT_969B5, Ascend960DT_969B6]
