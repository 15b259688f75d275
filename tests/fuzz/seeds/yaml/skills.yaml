inputs: [words, percepts]
components:
  talk:
    type: dialogue.manager
    slots: {word: [a, b]}
    phrases: [{hear: ["bring me {word}", stop], about: request, urgent: yes}]
    pause: 1800 ms
    thread: true
  boss:
    type: executive.rules
    rules:
      - {when: request, recall: [thing: "meaning of {word}"], wait: 2 s, then: busy}
      - {when: timeout, in: busy, say: "No {word}.", with: {value: ''}}
  learner: {type: grounding.learner, preset: paper}
links: [words -> talk.words, words -> learner.words, percepts -> learner.percepts]
