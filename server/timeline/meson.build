timeline_dep = declare_dependency(
  link_with: static_library(
    'timeline',
    files(
      'marks.c',
    ),
    implicit_include_directories: false,
    dependencies: sim_dep,
  ),
  dependencies: sim_dep,
)
