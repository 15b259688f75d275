about: The cafe's hall, its guest, its sounds and the robot's body. Its outputs are all that a robot senses.

inputs: [velocity, speech, actions]
outputs: [microphone, speaking, camera, pose, odometry, map, places, detections]

components:
  hall:
    type: world.hall
    arena: {size: 6 m, tables: [[0, 1.8], [-1.7, 1.0], [-1.7, -1.0], [1.7, -1.0]]}
    dock: [0, -2.55]
    stations:
      counter: [1.6, 2.6]
      window: [2.6, 0]
      piano: [1.6, -2.6]
      door: [-1.6, -2.6]
      shelf: [-2.6, 0]
      stove: [-1.6, 2.6]
    words:
      - [mug, teacup]
      - [book, novel]
      - [spoon, ladle]
      - [napkin, tissue]
      - [biscuit, cracker]
      - [bottle, flask]

  guest:
    type: world.guest
    murmur: -9 dB  # A yes or no is this much softer.
    calm: {speed: 0.85, pitch: 0.85, pause: 520 ms}
    hurried: {speed: 1.15, pitch: 1.35, pause: 350 ms}

  room: {type: world.room, person_level: -26 dB, noise_level: -37 dB}
  body: {type: world.robot, radius: 0.17 m, start: [0, -2.55, 1.57]}

links:
  - velocity -> body.velocity
  - speech -> room.robot
  - actions -> hall.actions

  - room.microphone -> microphone
  - room.speaking -> speaking, guest.speaking
  - hall.image -> camera
  - body.pose -> pose
  - body.odometry -> odometry
  - hall.map -> map, body.map, guest.map
  - hall.places -> places, guest.places
  - hall.detections -> detections

  - body.truth -> hall.robot, guest.robot
  - guest.body -> hall.guest, body.people
  - guest.spoken -> room.spoken
  - room.heard -> guest.heard
  - hall.menu -> guest.menu
  - hall.handed -> guest.handed
