about: A robot that turns as it drives among low tables keeps track of a partner who walks about.

parameters:
  training_seed: 1   # Of the network.
  effort: 1          # Scales the length of training.
  floor: {size: 5 m, tables: [[-1.2, 0.9], [1.1, 1.0], [0.3, -1.2]]}   # The floor and its tables.

duration: 30 min

components:
  arena:    {type: world.arena, arena: $floor, other: walks}
  robot:    {type: world.robot, start: [0, 0, 0]}
  planner:  {type: planner.wave, robot_radius: 25 cm, clearance: 30 cm}  # The body is 17 cm, and strays by 7.
  follower: {type: executive.follower}
  network:  {type: superposition.network, arena: $floor, effort: $effort, model: {seed: $training_seed}}
  score:    {type: score.superposition, arena: $floor, placed: walks}

links:
  - arena.map -> robot.map, planner.map
  - arena.goal -> planner.goal
  - planner.path -> follower.path
  - follower.velocity -> robot.velocity
  - robot.truth -> arena.robot
  - robot.pose -> planner.pose, follower.pose, network.pose
  - robot.odometry -> network.odometry
  - arena.image -> network.image
  - arena.truth -> score.truth
  - network.whereabouts -> score.whereabouts
  - network.states -> score.states
  - network.own_view -> score.own_view
  - network.other_view -> score.other_view

expect:
  other_r2: {at_least: 0.9}
  collisions: {equals: 0}

record: [arena.truth, network.whereabouts]
