test(
  'store',
  executable('store_test', files('database_test.c'), dependencies: [store_dep, criterion_dep]),
)
