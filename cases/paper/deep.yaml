# The paper's deep shot: wedge A, 27 mm under the ball
kind: shot
extends: type-a.yaml
name: Type A, deep
swing:
  depth: 27 mm
