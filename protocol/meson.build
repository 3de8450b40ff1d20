frame_dep = declare_dependency(
  link_with: static_library('frame', files('frame/decode.c', 'frame/encode.c')),
  include_directories: include_directories('.'),
)
