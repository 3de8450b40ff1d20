cluster_dep = declare_dependency(
  link_with: static_library(
    'cluster',
    files(
      'bucket.c',
      'owner/fetches.c',
      'owner/leases.c',
      'owner/owner.c',
      'owner/party.c',
      'relay/atlas.c',
      'relay/directory.c',
      'relay/inquiries.c',
      'relay/lookout.c',
      'relay/mirror.c',
      'relay/relay.c',
      'relay/seat.c',
      'relay/visitor.c',
      'relay/visitor_replies.c',
    ),
    implicit_include_directories: false,
    dependencies: net_dep,
  ),
  dependencies: net_dep,
)
