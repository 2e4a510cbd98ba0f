# A full sole with an even camber
kind: shot
name: Cambered
wedge:
  loft: 58 deg
  bounce: 12 deg
  leading_edge_radius: 1 mm
  sole:
    width: 22 mm
    camber: 1.5 mm
