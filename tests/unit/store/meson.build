test(
  'store',
  executable('store_test', files('database_test.c', 'takes_test.c'), dependencies: [store_dep, criterion_dep]),
)
