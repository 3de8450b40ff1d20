test(
  'space',
  executable(
    'space_test',
    files('crowd_test.c', 'lockstep_test.c', 'stage.c', 'terrain_test.c', 'walk_test.c'),
    dependencies: [space_dep, criterion_dep],
  ),
  timeout: 120,
)
