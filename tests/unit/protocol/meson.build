test(
  'protocol',
  executable(
    'protocol_test',
    files('frame_test.c', 'vectors_test.c'),
    c_args: '-DVECTORS_PATH="@0@"'.format(
      meson.project_source_root() / 'protocol/vectors/frames.json',
    ),
    dependencies: [frame_dep, base_dep, criterion_dep, dependency('jansson')],
  ),
)
