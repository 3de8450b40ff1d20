# The route benchmark uses these too.
town_sources = files('shortest.c', 'town.c', 'trip.c')
town_include = include_directories('.')

test(
  'space',
  executable(
    'space_test',
    files('crowd_test.c', 'lockstep_test.c', 'stage.c', 'terrain_test.c', 'walk_test.c'),
    files('rebuild_test.c', 'route_test.c'),
    town_sources,
    files('realism_test.c', '../../bench/course.c', '../../bench/trials.c'),
    include_directories: tests_include,
    dependencies: [space_dep, criterion_dep],
  ),
  timeout: 120,
)
