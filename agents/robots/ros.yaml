about: The courier on a differential-drive ROS 2 robot with a microphone. Run it with 'attune serve'.

parameters:
  train: ../courier-words.txt  # What to learn the words from: recordings, or a list of words.
  places:                      # In the map frame, such as {kitchen: [2.1, 0.4]}.
  radius: 0.25 m               # The robot's, plus a margin for noise and for cutting corners.

components:
  robot: {type: ../courier.yaml, train: $train, radius: $radius}

  microphone: {type: sound.microphone}
  voice: {type: sound.speaker}
  layout: {type: io.places, places: $places}
  floor: {type: ros.map, topic: /map}
  locator: {type: ros.tf, frame: map, base: base_link}
  wheels: {type: ros.wheels, topic: /cmd_vel, stamped: false}
  plan: {type: ros.path, topic: /attune/plan}

links:
  - microphone.audio -> robot.microphone
  - robot.speech -> voice.speech
  - voice.speaking -> robot.speaking
  - layout.places -> robot.places
  - floor.map -> robot.map
  - locator.pose -> robot.pose
  - robot.velocity -> wheels.velocity
  - robot.legs.planner.path -> plan.path
