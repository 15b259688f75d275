about: A few images, for a recording.
duration: 2 s
components:
  body: {type: world.robot, start: [0, 0, 0]}
  arena: {type: world.arena}
  legs: {type: ../../../agents/navigator.yaml}
links:
  - body.truth -> arena.robot
  - arena.map -> body.map, legs.map
  - body.pose -> legs.pose
  - arena.goal -> legs.goal
  - legs.velocity -> body.velocity
