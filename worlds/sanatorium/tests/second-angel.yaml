name: Keeping the coat
state: {solved: true, scene: outside, location: Terrace}
steps:
  - action: keep_coat
    expect:
      ending: The Second Angel. You lived, and nobody believes you either.
