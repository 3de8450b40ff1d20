cpp = meson.get_compiler('cpp')
# Recast has no pkg-config file.
recast_deps = [
  cpp.find_library('Recast', has_headers: 'recastnavigation/Recast.h'),
  cpp.find_library('Detour'),
]

# The same source again, eight lanes wide. It is called only where the processor has AVX2.
orca_vector = []
if host_machine.cpu_family() == 'x86_64'
  orca_vector = static_library(
    'orca_avx2',
    files('avoidance/orca.c'),
    c_args: ['-mavx2', '-DLANES_AVX2'],
    implicit_include_directories: false,
    dependencies: model_dep,
  )
endif

space_dep = declare_dependency(
  link_with: static_library(
    'space',
    files(
      'avoidance/grid.c',
      'avoidance/orca.c',
      'mesh/buckets.c',
      'mesh/navmesh.c',
      'mesh/navmesh_nearest.c',
      'mesh/raster.c',
      'mesh/tile.cpp',
      'mesh/tile_size.c',
      'mesh/tiling.c',
      'mesh/walls.c',
      'paths/hubs.c',
      'paths/hubs_build.c',
      'paths/pathfinder.c',
      'terrain.c',
      'walking/crowding.c',
      'walking/driven.c',
      'walking/gait.c',
      'walking/headway.c',
      'walking/new_ground.c',
      'walking/route.c',
      'walking/route_queue.c',
      'walking/standers.c',
      'walking/standing.c',
      'walking/step.c',
      'walking/walkers.c',
      'walking/walkers_carry.c',
      'walking/walkers_step.c',
    ),
    link_with: orca_vector,
    cpp_args: '-Wno-missing-field-initializers',
    implicit_include_directories: false,
    dependencies: [model_dep, recast_deps],
  ),
  dependencies: [model_dep, recast_deps],
)
