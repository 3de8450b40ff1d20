play_dep = declare_dependency(
  link_with: static_library(
    'play',
    files('play.c', 'play_edit.c'),
    c_args: '-DWORLDS_PATH="@0@"'.format(meson.current_source_dir() / 'worlds'),
    include_directories: tests_include,
    dependencies: [format_dep, criterion_dep],
  ),
  include_directories: tests_include,
  dependencies: [format_dep, criterion_dep],
)

test(
  'scenario',
  executable(
    'scenario_test',
    files(
      'arc_test.c',
      'bank_test.c',
      'company_test.c',
      'crowd_test.c',
      'determinism_test.c',
      'edit_directors_test.c',
      'edit_test.c',
      'engine_test.c',
      'episode_test.c',
      'library_test.c',
      'long_arc_test.c',
      'market_test.c',
      'off_stage_test.c',
      'pin_test.c',
      'plan_test.c',
      'player_test.c',
      'reaction_test.c',
      'scheduler_test.c',
      'station_test.c',
      'town_test.c',
      'tree_test.c',
      'village_test.c',
    ),
    dependencies: play_dep,
  ),
  timeout: 300,
)

test(
  'long',
  executable('long_test', files('long_test.c'), dependencies: play_dep),
  suite: 'long',
  timeout: 600,
)
