executable(
  'walk_bench',
  files(
    'detour_contender.cpp',
    'measure.c',
    'scene.c',
    'table.c',
    'walk_bench.c',
    'walkers_contender.c',
  ),
  cpp_args: '-Wno-missing-field-initializers',
  dependencies: [space_dep, cpp.find_library('DetourCrowd')],
  build_by_default: false,
)
