logic_dep = declare_dependency(
  link_with: static_library(
    'logic',
    files(
      'cast.c',
      'casting.c',
      'effects.c',
      'evaluate.c',
      'explain.c',
      'handling.c',
      'members.c',
      'reading.c',
      'recast.c',
      'scene.c',
      'scene_carry.c',
      'shows.c',
      'sight.c',
      'supposition.c',
    ),
    implicit_include_directories: false,
    dependencies: [world_dep, space_dep],
  ),
  dependencies: [world_dep, space_dep],
)
