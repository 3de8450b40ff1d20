test(
  'plan',
  executable(
    'plan_test',
    files('puzzle.c', 'random_test.c'),
    include_directories: tests_include,
    dependencies: [plan_dep, criterion_dep],
  ),
)
