# The cambered sole with a channel from heel to toe
kind: shot
name: Channel
wedge:
  loft: 58 deg
  bounce: 12 deg
  leading_edge_radius: 1 mm
  sole:
    width: 22 mm
    camber: 1.5 mm
    channel_depth: 1.5 mm
    channel_from: 0.35
    channel_to: 0.65
