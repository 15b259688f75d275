about: A robot learns a guest's words, sees what they are after, offers it, and brings it.

parameters:
  visits: 18   # To stations, at which the guest talks about what is near.
  errands: 12  # That follow. Each takes about 40 s.

duration: 1000 h

components:
  robot: {type: ../agents/cafe.yaml}
  world: {type: cafe/world.yaml, guest.visits: $visits, guest.errands: $errands}
  score: {type: score.errands}
  wits: {type: score.wits}

links:
  - world.microphone -> robot.microphone
  - world.speaking -> robot.speaking
  - world.camera -> robot.camera
  - world.pose -> robot.pose
  - world.odometry -> robot.odometry
  - world.map -> robot.map
  - world.places -> robot.places
  - world.detections -> robot.detections

  - robot.velocity -> world.velocity
  - robot.speech -> world.speech
  - robot.actions -> world.actions

  - world.guest.errands -> score.errands
  - world.room.heard -> score.heard
  - robot.eyes.forks.intention -> score.intention, wits.intention
  - world.guest.body -> wits.guest
  - world.guest.spoken -> wits.spoken
  - world.hall.menu -> wits.menu
  - robot.eyes.people -> wits.people
  - robot.ears.words -> wits.words
  - robot.names.learner.lexicon -> wits.lexicon

expect:
  errands_percent: {at_least: 80, sweep: [at_least: 90]}  # In one run, and as the mean of a sweep.
  goal_percent: {sweep: [at_least: 80]}
  collisions: {equals: 0}
