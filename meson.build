project(
  'walkon',
  'c',
  'cpp',
  version: '0.1.0',
  meson_version: '>=1.0',
  default_options: ['c_std=c11', 'cpp_std=c++17', 'warning_level=2', 'buildtype=release'],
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

cc = meson.get_compiler('c')

subdir('protocol')
subdir('server')

web_dir = get_option('prefix') / get_option('datadir') / 'walkon' / 'web'
web_from_bindir = run_command(
  ['realpath', '--canonicalize-missing', '--no-symlinks', web_dir],
  ['--relative-to', get_option('prefix') / get_option('bindir')],
  check: true,
).stdout().strip()

executable(
  'walkon',
  cli_sources,
  c_args: [
    '-DWALKON_VERSION="@0@"'.format(meson.project_version()),
    '-DWALKON_WEB_FROM_BINDIR="@0@"'.format(web_from_bindir),
  ],
  implicit_include_directories: false,
  dependencies: net_dep,
)

subdir('tests')
