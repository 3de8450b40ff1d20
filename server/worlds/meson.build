libraries = files('standard.json')
examples = files('market.json', 'town.json', 'village.json', 'bank.json', 'station.json', 'city.json')

embedded_source = custom_target(
  'embedded.c',
  output: 'embedded.c',
  command: [find_program('python3'), files('embed.py'), '@OUTPUT@', libraries, '--', examples],
)

worlds_dep = declare_dependency(
  link_with: static_library('worlds', embedded_source, dependencies: base_dep),
  dependencies: base_dep,
)
