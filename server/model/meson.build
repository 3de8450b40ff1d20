model_dep = declare_dependency(
  link_with: static_library(
    'model',
    files(
      'changes.c',
      'changes_objects.c',
      'ground.c',
      'likeness.c',
      'mapping.c',
      'model.c',
      'renaming.c',
      'verb.c',
    ),
    dependencies: base_dep,
  ),
  dependencies: base_dep,
)
