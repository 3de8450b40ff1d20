sim_dep = declare_dependency(
  link_with: static_library(
    'sim',
    files(
      'audit.c',
      'command.c',
      'sim.c',
      'view.c',
      'view_arcs.c',
      'view_places.c',
    ),
    implicit_include_directories: false,
    dependencies: direct_dep,
  ),
  dependencies: direct_dep,
)
