# A sole whose trailing edge is ground away
kind: shot
name: Trailing-edge relief
wedge:
  loft: 58 deg
  bounce: 9 deg
  leading_edge_radius: 1 mm
  sole:
    width: 22 mm
    camber: 0.5 mm
    relief_width: 7 mm
    relief_angle: 15 deg
