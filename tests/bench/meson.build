benchmarks = []

benchmarks += executable(
  'walk_bench',
  files(
    'course.c',
    'detour_contender.cpp',
    'measure.c',
    'scene.c',
    'table.c',
    'tick_contender.c',
    'walk_bench.c',
    'walkers_contender.c',
  ),
  cpp_args: '-Wno-missing-field-initializers',
  dependencies: [format_dep, cpp.find_library('DetourCrowd')],
  build_by_default: false,
)

foreach name, sources : {'realism': ['plot.c', 'trials.c'], 'streets': []}
  benchmarks += executable(
    name + '_bench',
    files(name + '_bench.c', 'course.c', 'measure.c', 'scene.c', 'table.c'),
    sources,
    dependencies: space_dep,
    build_by_default: false,
  )
endforeach

benchmarks += executable(
  'route_bench',
  files('detour_router.cpp', 'measure.c', 'route_bench.c', 'scene.c', 'table.c'),
  town_sources,
  cpp_args: '-Wno-missing-field-initializers',
  include_directories: town_include,
  dependencies: space_dep,
  build_by_default: false,
)

benchmarks += executable(
  'minds_bench',
  files('measure.c', 'minds_bench.c', 'scene.c', 'table.c'),
  dependencies: format_dep,
  build_by_default: false,
)

benchmarks += executable(
  'carry_bench',
  files('carry_bench.c', 'measure.c', 'scene.c', 'table.c'),
  dependencies: format_dep,
  build_by_default: false,
)

foreach name, sources : {'methods': [], 'story': ['plan_check.c']}
  benchmarks += executable(
    name + '_bench',
    files(name + '_bench.c', 'table.c', 'validator.c'),
    sources,
    c_args: '-DBENCH_PATH="@0@"'.format(meson.current_source_dir()),
    dependencies: format_dep,
    build_by_default: false,
  )
endforeach

alias_target('benchmarks', benchmarks)
