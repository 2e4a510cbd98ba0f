# A flat sole with a hollow
kind: shot
name: Hollow
wedge:
  loft: 58 deg
  bounce: 12 deg
  leading_edge_radius: 1 mm
  sole:
    width: 22 mm
    hollow_depth: 2 mm
    hollow_from: 0.3
    hollow_to: 0.9
