# A narrow sole with little bounce
kind: shot
name: Narrow
wedge:
  loft: 58 deg
  bounce: 7 deg
  leading_edge_radius: 1 mm
  sole:
    width: 15 mm
    camber: 1 mm
