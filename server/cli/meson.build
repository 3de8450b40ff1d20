cli_sources = files(
  'backup.c',
  'batch.c',
  'check.c',
  'cli.c',
  'export.c',
  'import.c',
  'input.c',
  'listening.c',
  'main.c',
  'manual.c',
  'nats.c',
  'output.c',
  'plan.c',
  'plan_arc.c',
  'plan_pddl.c',
  'rehearse.c',
  'relay.c',
  'run.c',
  'script.c',
  'serve.c',
  'takes.c',
  'timings.c',
  'token.c',
)

web_from_bindir = run_command(
  ['realpath', '--canonicalize-missing', '--no-symlinks'],
  ['--relative-to', bin_dir, data_dir / 'web'],
  check: true,
).stdout().strip()

# It is apart so that a change of the installation's layout recompiles only one file.
web_root_lib = static_library(
  'web_root',
  files('web_root.c'),
  c_args: '-DWALKON_WEB_FROM_BINDIR="@0@"'.format(web_from_bindir),
  implicit_include_directories: false,
  dependencies: net_dep.partial_dependency(compile_args: true, includes: true),
)
