test(
  'simulator',
  executable('simulator_test', files('inventor.c', 'simulator_test.c'), dependencies: play_dep),
  timeout: 600,
)
