# A wide sole with much bounce
kind: shot
name: Wide
wedge:
  loft: 58 deg
  bounce: 14 deg
  leading_edge_radius: 1 mm
  sole:
    width: 29 mm
    camber: 2 mm
