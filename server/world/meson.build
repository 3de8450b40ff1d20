world_dep = declare_dependency(
  link_with: static_library(
    'world',
    files(
      'facts.c',
      'recall.c',
      'scopes.c',
      'symbols.c',
      'trace.c',
      'world.c',
      'world_carry.c',
    ),
    dependencies: model_dep,
  ),
  dependencies: model_dep,
)
