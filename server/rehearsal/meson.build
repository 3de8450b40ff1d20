rehearsal_dep = declare_dependency(
  link_with: static_library(
    'rehearsal',
    files('progress.c', 'rehearsal.c', 'review.c', 'summary.c'),
    implicit_include_directories: false,
    dependencies: format_dep,
  ),
  dependencies: format_dep,
)
