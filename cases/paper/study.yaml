# The paper's three comparisons at full size, on 8 beds
# Each of its findings sets wedge A against one other shot, so the deep shot is a design here.
kind: study
name: The paper's wedges
base: type-a.yaml
designs:
  A: {}
  B: {wedge.sole.hollow_depth: 0 mm}
  C: {wedge.loft: 52 deg}
  A deep: {swing.depth: 27 mm}
baseline: A
beds: 8
quantities:
  - release.speed_m_s
  - release.angle_deg
  - impulse.head_N_s.x
  - impulse.head_N_s.y
  - impulse.sole_N_s.x
  - impulse.sole_N_s.y
  - head.exit_speed_m_s
