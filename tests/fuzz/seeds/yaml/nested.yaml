#set one.things.memory=3
#set far={a: [1 m, 20 cm]}
about: 'A "text"'
parameters: {size: 4, far: {b: [0, 1]}}
inputs: [seen]
outputs: [known]
components:
  one: &inner {type: inner.yaml, size: $size, seed_offset: 1}
  two:
    <<: *inner
    map.places: $far
links:
  - seen -> one.seen, two.seen
  - one.known, two.known -> known
duration: 2 min
record: [one]
without: two
