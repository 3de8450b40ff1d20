# Its test builds it through pkg-config. It is here for clang-tidy.
executable(
  'puppet',
  'puppet.c',
  dependencies: [client_dep, dependency('jansson')],
  build_by_default: false,
)
