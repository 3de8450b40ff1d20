schedule_dep = declare_dependency(
  link_with: static_library(
    'schedule',
    files(
      'arbitrate.c',
      'control.c',
      'runs.c',
      'scheduler.c',
      'scheduler_carry.c',
    ),
    implicit_include_directories: false,
    dependencies: behavior_dep,
  ),
  dependencies: behavior_dep,
)
