protocol_include = include_directories('.')
looks_source = files('looks.json')
frame_decode_source = files('frame/decode.c')

frame_dep = declare_dependency(
  link_with: static_library('frame', frame_decode_source, files('frame/encode.c')),
  include_directories: protocol_include,
)

subdir('clients/c')
