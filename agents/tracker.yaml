about: Follows one person with a panoramic camera, and cuts their track into walks.

parameters:
  arena: {size: 6 m, tables: [[0, 1.8], [-1.7, 1.0], [-1.7, -1.0], [1.7, -1.0]]}  # The hall that it learns.

inputs: [camera, pose, odometry]
outputs: [people, walks]

components:
  network: {type: superposition.network, arena: $arena, model: {seed: 1}}
  onsets: {type: perception.walks, margin: 0.25 m}

links:
  - camera -> network.image
  - pose -> network.pose
  - odometry -> network.odometry
  - network.people -> onsets.people
  - onsets.steadied -> people
  - onsets.samples -> walks
