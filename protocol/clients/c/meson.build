client_library = shared_library(
  'walkon-client',
  files('client.c', 'crowd.c', 'endpoint.c', 'link.c', 'queries.c', 'requests.c', 'roster.c'),
  frame_decode_source,
  c_args: '-DWALKON_CLIENT_BUILDING',
  include_directories: protocol_include,
  dependencies: [
    dependency('jansson'),
    dependency('libuv'),
    dependency('libwebsockets'),
    dependency('openssl'),
    cc.find_library('m', required: false),
  ],
  gnu_symbol_visibility: 'hidden',
  # The first number is WALKON_ABI.
  version: '1.0.0',
  install: true,
)

client_dep = declare_dependency(link_with: client_library, include_directories: '.')

install_headers('walkon_client.h')

# Naming the library by its flags keeps its dependencies, which are private, out of the file.
import('pkgconfig').generate(
  name: 'walkon-client',
  description: 'A client of the Walkon crowd daemon, for game engines',
  libraries: ['-L${libdir}', '-lwalkon-client'],
)

executable('example', 'example.c', dependencies: client_dep, build_by_default: false)
