sim_dep = declare_dependency(
  link_with: static_library(
    'sim',
    files(
      'audit.c',
      'carry.c',
      'command.c',
      'command_engine.c',
      'command_play.c',
      'refusals.c',
      'sim.c',
      'spawning.c',
      'view.c',
      'view_arcs.c',
      'view_completion.c',
      'view_mind.c',
      'view_play.c',
      'view_tree.c',
    ),
    implicit_include_directories: false,
    dependencies: direct_dep,
  ),
  dependencies: direct_dep,
)
