name: Giving the coat with too little health
state: {solved: true, scene: outside, location: Terrace, health: 45}
steps:
  - say: I wrap my coat around him.
    reply: It is very quiet.
    expect: {state: {health: 0}, ending: The Coat. Anton saw the morning.}
