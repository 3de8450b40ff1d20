test(
  'past',
  executable('past_test', files('past_test.c', 'saving_test.c'), dependencies: [net_dep, criterion_dep]),
)
