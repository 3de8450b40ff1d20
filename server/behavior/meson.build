behavior_dep = declare_dependency(
  link_with: static_library(
    'behavior',
    files(
      'aim_escape.c',
      'aim_places.c',
      'calls.c',
      'composites.c',
      'decorators.c',
      'each.c',
      'gestures.c',
      'leaves.c',
      'motion.c',
      'result.c',
      'runner.c',
      'task.c',
    ),
    implicit_include_directories: false,
    dependencies: logic_dep,
  ),
  dependencies: logic_dep,
)
