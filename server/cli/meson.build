cli_sources = files(
  'batch.c',
  'check.c',
  'cli.c',
  'input.c',
  'main.c',
  'output.c',
  'progress.c',
  'run.c',
  'script.c',
  'serve.c',
  'timings.c',
  'token.c',
)
