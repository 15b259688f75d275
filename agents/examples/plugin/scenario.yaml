about: A visitor speaks three times. It answers twice, because it rests in between.

parameters:
  plugin: build/libparrot_plugin.so

plugins: [$plugin]

components:
  subject: {type: my.parrot, rest: 5 s}
  visitor:
    type: world.script
    lines:
      - {at: 1 s, say: hello}
      - {at: 3 s, say: anyone there}
      - {at: 8 s, say: goodbye}

links:
  - visitor.speech -> subject.heard

expect:
  remarks: {equals: 2}
