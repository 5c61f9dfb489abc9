name: The other two openings
steps:
  - greeting: 1
    expect: {state: {witness: Dulcie, clock: "7:10"}}
  - greeting: 2
    expect: {state: {witness: "", clock: "9:00", left: 180}}
