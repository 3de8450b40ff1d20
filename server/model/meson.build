model_dep = declare_dependency(
  link_with: static_library('model', files('model.c', 'verb.c'), dependencies: base_dep),
  dependencies: base_dep,
)
