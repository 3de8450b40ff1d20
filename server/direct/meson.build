direct_dep = declare_dependency(
  link_with: static_library(
    'direct',
    files(
      'arcs.c',
      'crowds.c',
      'mix.c',
      'players.c',
      'roll_call.c',
      'routine.c',
      'steps.c',
      'telling.c',
    ),
    implicit_include_directories: false,
    dependencies: schedule_dep,
  ),
  dependencies: schedule_dep,
)
