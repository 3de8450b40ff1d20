test(
  'base',
  executable(
    'base_test',
    files('containers_test.c', 'geometry_test.c', 'state_test.c'),
    dependencies: [base_dep, criterion_dep],
  ),
)
