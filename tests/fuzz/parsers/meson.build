fuzz_shared = files(
  '../../unit/format/describe.c',
  '../../unit/format/mangle.c',
  'expect.c',
  'input.c',
  'maps.c',
  'trial.c',
)
# Each is NAME_fuzz.c, with what else it needs.
fuzz_targets = {
  'frame': [],
  'geojson': [],
  'letter': files('stand_ins.c'),
  'patch': [],
  'pddl': [],
  'phrase': [],
  'request': [],
  'script': files('../../../server/cli/cli.c', '../../../server/cli/input.c', '../../../server/cli/script.c'),
  'take': [],
  'tiled': [],
  'world': [],
}
# Those that reach beyond `format`.
fuzz_layers = {'letter': cluster_dep, 'request': net_dep, 'script': net_dep}
fuzz_needs = declare_dependency(
  compile_args: '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
  include_directories: tests_include,
  dependencies: format_dep,
)
fuzz_lib = static_library('fuzz', fuzz_shared, 'mutator.c', dependencies: fuzz_needs, build_by_default: false)

# Without the option they cannot be linked, and are declared only for clang-tidy.
fuzzers = []
foreach name, sources : fuzz_targets
  fuzzers += executable(
    name + '_fuzz',
    name + '_fuzz.c',
    sources,
    dependencies: [fuzz_needs, fuzz_layers.get(name, [])],
    link_whole: fuzz_lib,
    link_args: '-fsanitize=fuzzer',
    build_by_default: false,
  )
endforeach
alias_target('fuzzers', fuzzers)
