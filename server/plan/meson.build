plan_dep = declare_dependency(
  link_with: static_library(
    'plan',
    files(
      'strips/problem.c',
      'strips/sequence.c',
      'strips/tuples.c',
    ),
    implicit_include_directories: false,
    dependencies: schedule_dep,
  ),
  dependencies: schedule_dep,
)
