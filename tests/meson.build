tests_include = include_directories('.')

subdir('fuzz/parsers')

criterion_dep = dependency('criterion', required: get_option('tests'))
if not criterion_dep.found()
  subdir_done()
endif

subdir('unit/base')
subdir('unit/space')
subdir('unit/plan')
subdir('unit/format')
subdir('unit/store')
subdir('unit/past')
subdir('unit/protocol')
subdir('scenario')
subdir('daemon')
subdir('fuzz')
subdir('bench')
