base_needs = [cc.find_library('m'), dependency('libxxhash'), dependency('threads')]
base_dep = declare_dependency(
  link_with: static_library(
    'base',
    files(
      'arena.c',
      'array.c',
      'ledger.c',
      'memory.c',
      'names.c',
      'polygon.c',
      'random.c',
      'sparse.c',
      'text.c',
      'vec2.c',
      'workers.c',
    ),
    include_directories: server_include,
    implicit_include_directories: false,
    dependencies: base_needs,
  ),
  include_directories: server_include,
  dependencies: base_needs,
)
