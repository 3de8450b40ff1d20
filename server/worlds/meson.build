libraries = files('standard.json')
examples = files('market.json', 'town.json', 'village.json', 'bank.json', 'station.json', 'city.json')

embedded_source = custom_target(
  'embedded.c',
  output: 'embedded.c',
  command: [find_program('python3'), files('embed.py'), '@OUTPUT@', libraries, '--', examples],
)

embedded_looks_source = custom_target(
  'embedded_looks.c',
  output: 'embedded_looks.c',
  command: [find_program('python3'), files('embed_looks.py'), '@OUTPUT@', looks_source],
)

worlds_dep = declare_dependency(
  link_with: static_library('worlds', embedded_source, embedded_looks_source, dependencies: base_dep),
  dependencies: base_dep,
)
