about: Learns where things are kept and what people call them, and publishes both as facts.

inputs: [words, understood, detections, places]
outputs: [facts]

components:
  things: {type: perception.things}
  learner: {type: grounding.learner, pause: 1.8 s}
  glossary: {type: grounding.glossary}

links:
  - detections -> things.detections
  - places -> things.places
  - things.percepts -> learner.percepts
  - words -> learner.words
  - understood -> learner.understood
  - learner.lexicon -> glossary.lexicon
  - things.facts, glossary.facts -> facts
