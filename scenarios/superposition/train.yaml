about: A network learns to predict its own view, and so finds where another agent is and what it sees.

parameters:
  training_seed: 1   # Of the networks. The run's own seed draws the episodes that test them.
  preset: default    # Or paper, which takes hours.
  effort: 1          # Scales the length of training.

duration: 100 h

components:
  arena:     {type: world.arena_episodes}
  network:   {type: superposition.network, preset: $preset, effort: $effort, model: {seed: $training_seed}}
  untrained: {type: superposition.network, preset: $preset, effort: 0, model: {seed: $training_seed}}
  unshared:
    type: superposition.network
    preset: $preset
    effort: $effort
    shared: false
    # It is scored on the place of a partner who stands, for which stage 1 and alignment are enough.
    refinement: {updates: 0}
    view_decoder: {updates: 0}
    feature_predictor: {updates: 0}
    motion_generator: {updates: 0}
    model: {seed: $training_seed}
  score:     {type: score.superposition}

links:
  - arena.episode -> network.episode, untrained.episode, unshared.episode
  - arena.pose -> network.pose, untrained.pose, unshared.pose
  - arena.odometry -> network.odometry, untrained.odometry, unshared.odometry
  - arena.image -> network.image, untrained.image, unshared.image
  - arena.truth -> score.truth
  - network.whereabouts -> score.whereabouts
  - network.states -> score.states
  - network.own_view -> score.own_view
  - network.other_view -> score.other_view
  - untrained.whereabouts -> score.untrained
  - unshared.whereabouts -> score.unshared

expect:
  self_r2: {at_least: 0.98}
  other_r2: {at_least: 0.95}
  untrained_r2: {at_most: 0.3}
  unshared_r2: {at_most: 0.3}
  view_r2: {at_least: 0.9}
  motion_r: {at_least: 0.9}

record: [arena.truth, network.whereabouts]
