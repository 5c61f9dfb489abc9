name: The warmth kills more kindly
state: {sanity: 20}
steps:
  - {action: rest, expect: {state: {health: 90, sanity: 8}, playing: [lullaby, pulse]}}
  - say: I lie down again.
    reply: The blanket is soft.
    expect:
      ending: A Warm Night. You lay down, only for a moment.
