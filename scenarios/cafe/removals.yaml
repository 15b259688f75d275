about: The cafe with one skill removed at a time. Its messages then reach nobody.

# attune sweep scenarios/cafe/removals.yaml --seeds 1101-1150 --out removals --vary \
#   without=none,robot.ears,robot.names.learner,robot.eyes.tracker.network,robot.eyes.forks,robot.mood,robot.legs.planner,robot.talk.expected

parameters:
  visits: 18   # To stations, at which the guest talks about what is near.
  errands: 12  # That follow. Each takes about 40 s.

duration: 1000 h

components:
  robot: {type: ../../agents/cafe.yaml}
  world: {type: world.yaml, guest.visits: $visits, guest.errands: $errands}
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

# The whole 95% interval of each paired difference must be on the worse side.
expect:
  errands_percent:
    sweep:
      - {where: {without: robot.ears}, minus: {without: none}, at_most: -10, interval: true}
      - {where: {without: robot.names.learner}, minus: {without: none}, at_most: -10, interval: true}
      - {where: {without: robot.eyes.tracker.network}, minus: {without: none}, at_most: -10, interval: true}
      - {where: {without: robot.eyes.forks}, minus: {without: none}, at_most: -10, interval: true}
      - {where: {without: robot.legs.planner}, minus: {without: none}, at_most: -10, interval: true}
  questions_hurried:
    sweep:
      - {where: {without: robot.mood}, minus: {without: none}, at_least: 0.5, interval: true}
  answers_percent:
    sweep:
      - {where: {without: robot.talk.expected}, minus: {without: none}, at_most: -1, interval: true}
