test(
  'simulator',
  executable('simulator_test', files(
      'inventor.c',
      'inventor_minds.c',
      'simulator_test.c',
      'vandal.c',
    ), dependencies: play_dep),
  timeout: 600,
)
