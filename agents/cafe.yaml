about: Learns a guest's words, sees what they are after, offers it, and brings it.

parameters:
  train: cafe-words.txt  # What it can hear: a list of words, or a clip list.

inputs: [microphone, speaking, camera, pose, odometry, map, places, detections]
outputs: [velocity, speech, actions]

components:
  ears: {type: speech.lsm, model: {data: $train}, voices: 90, effort: 2}
  eyes: {type: watcher.yaml}
  names: {type: namer.yaml, learner.auxiliary: ["yes", "no", stop]}
  legs: {type: navigator.yaml, radius: 0.25 m, driver.speed: 0.5 m/s}

  phrases: {type: perception.utterances, pause: 750 ms, margin: 6 dB}
  mood:
    type: perception.voice
    model: {data: cafe-words.txt}
    modality: manner
    manners:
      calm: {speed: 0.85, pitch: 0.85, pause: 520 ms}
      hurried: {speed: 1.15, pitch: 1.35, pause: 350 ms}

  talk:
    type: dialogue.manager
    slots: {word: []}  # Any word that has no other use.
    phrases:
      - {hear: [stop], about: stop, urgent: true}
      - {hear: ["bring me {word}", "I want {word}"], about: request}
    pause: 1.8 s
    tries: 1
    timeout: 2500 ms
    lines: {acknowledgement: ""}

  boss:
    type: executive.rules
    rules:
      - {when: stop, halt: true, say: Stopped., then: idle}

      # The guest sets off toward a station.
      - when: intention
        in: idle
        recall: [thing: "thing at {value}", word: "word for {thing}", place: "place of {thing}"]
        <<: &ask {find_out: wish, ask: "Do you want the {word}?", then: asking}

      # The guest asks for something. It checks with them, unless they sound hurried.
      - when: request
        recall: [thing: "meaning of {word}", place: "place of {thing}"]
        wait: 2 s
        then: weighing
      - {when: request, say: "I don't know what {word} means."}
      - when: manner
        in: weighing
        with: {value: hurried}
        <<: &fetch {say: Right away., go_to: "{place}", wait: 60 s, then: fetching}
      - {when: manner, in: weighing, <<: *ask}
      - {when: timeout, in: weighing, <<: *ask}

      - {when: wish, in: asking, with: {value: "yes"}, <<: *fetch}
      - {when: wish, in: asking, with: {value: ""}, <<: *ask, then: asking again}
      - {when: wish, in: asking again, with: {value: "yes"}, <<: *fetch}
      - {when: wish, in: asking, <<: &return {go_to: dock, wait: 60 s, then: returning}}
      - {when: wish, in: asking again, <<: *return}

      # The errand.
      - {when: arrived, in: fetching, act: take, object: "{thing}", meet: 1.35 m, wait: 60 s, then: bringing}
      - {when: arrived, in: bringing, act: give, say: "Here is the {word}.", <<: *return}
      - {when: arrived, in: returning, then: idle}
      - {when: timeout, in: returning, halt: true, then: idle}
      - {when: timeout, say: I can't get there., <<: *return}

links:
  - microphone -> ears.audio, phrases.audio
  - speaking -> ears.speaking, phrases.speaking, talk.speaking, legs.speaking
  - camera -> eyes.camera
  - pose -> eyes.pose, legs.pose
  - odometry -> eyes.odometry
  - map -> legs.map
  - places -> names.places, boss.places
  - detections -> names.detections

  - ears.words -> talk.words, names.words, legs.words
  - ears.vocabulary -> talk.vocabulary
  - talk.expected -> ears.bias
  - talk.utterances -> boss.utterances, names.understood
  - talk.beliefs -> boss.beliefs
  - phrases.features -> mood.features
  - mood.percepts -> boss.percepts
  - names.facts -> boss.facts
  - eyes.destination -> boss.intention
  - eyes.people -> boss.people, legs.people
  - legs.status -> boss.status

  - boss.say -> talk.say
  - boss.inquiries -> talk.inquiries
  - boss.goal -> legs.goal
  - boss.actions -> actions
  - talk.speech -> speech
  - legs.velocity -> velocity
