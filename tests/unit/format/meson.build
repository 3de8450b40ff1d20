test(
  'format',
  executable(
    'format_test',
    files(
      'describe.c',
      'docs_test.c',
      'faults_test.c',
      'layouts_test.c',
      'library_test.c',
      'limits_test.c',
      'minds_test.c',
      'mutation_test.c',
      'request_test.c',
      'saving_test.c',
      'sections_test.c',
      'support.c',
      'trees_test.c',
    ),
    c_args: '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
    dependencies: [format_dep, criterion_dep],
  ),
  timeout: 300,
)
