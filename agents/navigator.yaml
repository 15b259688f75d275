about: Drives to a goal on a map, and stops whenever anything is wrong.

parameters:
  radius: 0.25 m  # The robot's, plus a margin for noise and for cutting corners.

inputs: [map, pose, goal, people, words, speaking]
outputs: [velocity, status]

components:
  planner: {type: planner.wave, robot_radius: $radius, clearance: 0.3 m}
  driver: {type: executive.follower}

links:
  - map -> planner.map
  - pose -> planner.pose, driver.pose
  - goal -> planner.goal, driver.goal
  - people -> planner.people
  - words -> driver.words  # It hears "stop" with nothing in between.
  - speaking -> driver.speaking
  - planner.path -> driver.path
  - driver.velocity -> velocity
  - driver.status -> status
