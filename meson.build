project(
  'walkon',
  'c',
  'cpp',
  version: '0.1.0',
  meson_version: '>=1.0',
  default_options: [
    'c_std=c11',
    'cpp_std=c++17',
    'warning_level=2',
    'buildtype=release',
    'pkgconfig.relocatable=true',
  ],
)

# Fused or reordered arithmetic would make the state hash depend on the machine.
add_project_arguments('-ffp-contract=off', '-fno-math-errno', language: ['c', 'cpp'])
add_project_arguments(
  '-D_POSIX_C_SOURCE=200809L',
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wmissing-prototypes',
  '-Wformat=2',
  '-Wvla',
  '-Wno-missing-field-initializers',
  language: 'c',
)

# The daemon faces a network. Fortifying needs the optimiser, and would hide faults from ASan.
if get_option('optimization') in ['2', '3', 's'] and get_option('b_sanitize') == 'none'
  add_project_arguments(
    '-fstack-protector-strong',
    '-U_FORTIFY_SOURCE',
    '-D_FORTIFY_SOURCE=2',
    language: ['c', 'cpp'],
  )
  add_project_link_arguments('-Wl,-z,relro,-z,now', language: ['c', 'cpp'])
endif

# What libFuzzer steers by. Its other probes, of comparisons and of the stack, are slow and see
# addresses, so that a run could not be repeated from its seed.
if get_option('fuzzers')
  add_project_arguments('-fsanitize-coverage=inline-8bit-counters,pc-table', language: ['c', 'cpp'])
endif

cc = meson.get_compiler('c')
bin_dir = get_option('prefix') / get_option('bindir')
data_dir = get_option('prefix') / get_option('datadir') / 'walkon'
doc_dir = get_option('prefix') / get_option('datadir') / 'doc/walkon'

subdir('protocol')
subdir('server')

walkon = executable(
  'walkon',
  cli_sources,
  c_args: '-DWALKON_VERSION="@0@"'.format(meson.project_version()),
  implicit_include_directories: false,
  dependencies: cluster_dep,
  link_with: web_root_lib,
  install: true,
)

# It is declared here so that it is built beside the executable, which looks for it there.
if get_option('web')
  node = find_program('node', 'nodejs', required: false)
  if not node.found()
    error(
      'The web client needs Node 18 or newer (apt-get install nodejs npm).',
      'To build a daemon with no studio, give Meson -Dweb=false.',
    )
  endif
  custom_target(
    output: 'web',
    depfile: 'web.d',
    command: [node, files('web-client/build.mjs'), '@OUTPUT@', '@DEPFILE@'],
    depend_files: files(
      'web-client/licenses.mjs',
      'web-client/package-lock.json',
      'web-client/tsconfig.json',
    ),
    console: true,
    install: true,
    install_dir: data_dir,
  )
  install_symlink(
    'web-client-licenses.txt',
    pointing_to: '../../walkon/web/licenses.txt',
    install_dir: doc_dir,
  )
endif

if meson.can_run_host_binaries()
  custom_target(
    output: 'walkon.1',
    command: [walkon, '--man'],
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endif

# These keep the source tree's layout, so that the links between the pages hold.
install_data('README.md', install_dir: doc_dir)
install_subdir('docs', install_dir: doc_dir)
install_subdir(
  'protocol',
  install_dir: doc_dir,
  exclude_files: [
    'meson.build',
    'clients/c/meson.build',
    'clients/godot/.gitignore',
    'clients/typescript/.gitignore',
  ],
  exclude_directories: [
    'clients/godot/.import',
    'clients/typescript/dist',
    'clients/typescript/node_modules',
  ],
)
install_data(libraries, examples, install_dir: doc_dir / 'server/worlds')
install_symlink('examples', pointing_to: 'server/worlds', install_dir: doc_dir)
meson.add_install_script(find_program('python3'), files('server/packaging/unlink_tests.py'), doc_dir)

subdir('tests')
