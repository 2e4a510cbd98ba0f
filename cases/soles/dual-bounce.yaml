# A steep facet at the leading edge, then a shallow one
kind: shot
name: Dual bounce
wedge:
  loft: 58 deg
  bounce: 12 deg
  leading_edge_radius: 1 mm
  sole:
    width: 22 mm
    front_width: 6 mm
    front_bounce: 32 deg
