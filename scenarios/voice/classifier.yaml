about: One voice classifier learns a label from some speakers, and is scored on others.

parameters:
  train:           # A clip list to learn from.
  test:            # One to be scored on.
  column: emotion  # Their column of labels.

components:
  clips: {type: world.clips, list: $test, column: $column}
  ears: {type: perception.utterances}
  voice: {type: perception.voice, model: {data: $train}, column: $column}
  score: {type: score.percepts}

links:
  - clips.audio -> ears.audio
  - ears.features -> voice.features
  - clips.labels -> score.labels
  - voice.percepts -> score.percepts

record: [clips.labels, voice]
