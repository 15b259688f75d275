about: A visitor says two words, and a component in Python says them back.

parameters:
  at: tcp://127.0.0.1:5601

duration: 10 s

components:
  ears: {type: speech.lsm, model: {data: ../greeter/words.txt}}
  parrot:
    type: external
    at: $at
    inputs: {words: Word}
    outputs: {speech: Speech}
    metrics: [heard]
    options: {delay: 1}

  visitor:
    type: world.script
    lines:
      - {at: 1 s, say: hello}
      - {at: 6 s, say: goodbye}
  room: {type: world.room}

links:
  - visitor.speech -> room.person
  - room.microphone -> ears.audio
  - room.speaking -> ears.speaking
  - ears.words -> parrot.words
  - parrot.speech -> room.robot

expect:
  heard: {equals: 2}
