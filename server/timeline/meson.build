timeline_needs = [sim_dep, dependency('libzstd')]
timeline_dep = declare_dependency(
  link_with: static_library(
    'timeline',
    files('journal.c', 'keyframes.c', 'marks.c'),
    implicit_include_directories: false,
    dependencies: timeline_needs,
  ),
  dependencies: timeline_needs,
)
