test(
  'plan',
  executable(
    'plan_test',
    files('order_test.c', 'puzzle.c', 'random_test.c'),
    include_directories: tests_include,
    dependencies: [plan_dep, criterion_dep],
  ),
)
