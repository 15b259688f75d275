about: >
  One word learner meets the 312 situations of Roesler and Bagheri 2021, in an order drawn from the
  seed. Vary learner.type or learner.preset to compare others with it.

parameters:
  perfect: []  # Modalities whose percepts are never wrong, such as [emotion].

duration: 1000 h

components:
  world: {type: parts/tutor.yaml, orders: 1, perfect: $perfect}
  learner: {type: grounding.learner}
  score: {type: score.lexicon}

links:
  - world.words -> learner.words
  - world.percepts -> learner.percepts
  - world.forget -> learner.forget
  - world.lessons -> score.lessons
  - learner.lexicon -> score.lexicon

expect:
  correct:
    sweep:
      - {where: {learner.preset: default}, at_least: 18}
      - {where: {learner.preset: default}, minus: {learner.preset: paper}, at_least: 0, interval: true}
