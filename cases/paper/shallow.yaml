# The paper's shallow shot: wedge A, 15 mm under the ball
kind: shot
extends: type-a.yaml
name: Type A, shallow
swing:
  depth: 15 mm
