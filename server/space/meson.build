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
    files('orca.c'),
    c_args: ['-mavx2', '-DLANES_AVX2'],
    implicit_include_directories: false,
    dependencies: model_dep,
  )
endif

space_dep = declare_dependency(
  link_with: static_library(
    'space',
    files(
      'buckets.c',
      'driven.c',
      'gait.c',
      'grid.c',
      'hubs.c',
      'hubs_build.c',
      'navmesh.c',
      'navmesh_nearest.c',
      'orca.c',
      'pathfinder.c',
      'pitch.c',
      'place.c',
      'progress.c',
      'raster.c',
      'route.c',
      'route_queue.c',
      'standers.c',
      'stride.c',
      'terrain.c',
      'throng.c',
      'tile.cpp',
      'tiling.c',
      'upheaval.c',
      'walkers.c',
      'walls.c',
    ),
    link_with: orca_vector,
    cpp_args: '-Wno-missing-field-initializers',
    implicit_include_directories: false,
    dependencies: [model_dep, recast_deps],
  ),
  dependencies: [model_dep, recast_deps],
)
