about: A guest walks to stations while a robot watches. Its tracks are what the cafe's forks learn from.

components:
  robot: {type: ../../agents/tracker.yaml}
  world: {type: world.yaml, guest.visits: 0, guest.errands: 600, guest.walks: 1}
  log: {type: world.walk_log}

links:
  - world.camera -> robot.camera
  - world.pose -> robot.pose
  - world.odometry -> robot.odometry
  - world.guest.errands -> log.errands
  - robot.walks -> log.samples

record: []
