test(
  'simulator',
  executable('simulator_test', files(
      'inventor.c',
      'inventor_minds.c',
      'simulator_test.c',
      'vandal.c',
    ), dependencies: play_dep),
  # It has one thread and takes longest, so it starts first.
  priority: 1,
  timeout: 600,
)
