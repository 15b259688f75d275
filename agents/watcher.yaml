about: Watches a person through a panoramic camera, and tells where they are going before they arrive.

parameters:
  walks: cafe-walks.csv  # Tracked walks, each labelled with where it led.

inputs: [camera, pose, odometry]
outputs: [people, destination]

components:
  tracker: {type: tracker.yaml}
  forks: {type: intention.forks, bank: 1024, model: {data: $walks}, threshold: 0.45}

links:
  - camera -> tracker.camera
  - pose -> tracker.pose
  - odometry -> tracker.odometry
  - tracker.people -> people
  - tracker.walks -> forks.samples
  - forks.decision -> destination
