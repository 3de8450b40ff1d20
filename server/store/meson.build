store_needs = [format_dep, dependency('sqlite3', version: '>=3.37'), dependency('libsodium')]
store_dep = declare_dependency(
  link_with: static_library(
    'store',
    files(
      'database.c',
      'folder.c',
      'history.c',
      'schema.c',
      'take_notes.c',
      'take_stream.c',
      'takes.c',
      'tokens.c',
      'worlds.c',
    ),
    implicit_include_directories: false,
    dependencies: store_needs,
  ),
  dependencies: store_needs,
)
