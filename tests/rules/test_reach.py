"""What rules can watch and do beyond the basics: events with fields, books, formulas, repeats."""

from support.play import playtest


async def test_a_rule_can_watch_several_things_and_read_what_woke_it():
    await playtest(
        """
        variables: {hp: 5, log: {start: [], ai: read}}
        rules:
          any: {when: anything changes, if: event.variable == "hp", then: "log += event.old - event.new"}
          talk: {when: [player says anything, narrator says anything], then: log += event.text}
          press:
            when: action *
            then: [log += event.name, {emit: "shop:sold", with: {price: number(choice.price) * 2}}]
          sold: {when: "event shop:*", times: 1, then: {notify: "{{event.name}} at {{event.price}}"}}
        """,
        """
        steps:
          - {say: Hi, reply: "Ho [hp: -2]", expect: {state: {log: [Hi, Ho, 2]}}}
          - {action: sell, choice: {price: "4"}, expect: {notices: ["shop:sold at 8"]}}
          - {action: sell, choice: {price: 1}, expect: {fired: [press]}}
        """,
    )


async def test_books_gate_entries_variables_and_rules():
    await playtest(
        """
        greetings: [A., B.]
        books:
          cave: {keywords: cave, leave: outside, exclusive: true}
          town: {keywords: town, exclusive: true}
          second: {if: greeting == 1}
        variables: {torch: {start: 3, book: cave}}
        entries:
          cave: {text: DRIPS, book: cave}
          second: {text: SECOND, book: second}
        rules: {burn: {when: every turn, book: cave, then: torch -= 1}}
        """,
        """
        steps:
          - {say: a, reply: "A. [torch: +1]", expect: {refused: 1, prompt_lacks: [DRIPS, torch, SECOND]}}
          - {say: outside the cave, reply: "A. [torch: +5]", expect: {prompt_has: DRIPS, state: {torch: 7}}}
          - {say: a, reply: A., expect: {fired: [burn]}}
          - {say: to town, reply: A., expect: {fired: [], prompt_lacks: DRIPS}}
          - {greeting: 1}
          - {say: a, reply: A., expect: {prompt_has: SECOND}}
        """,
    )


async def test_formulas_follow_what_they_read_and_wake_rules():
    await playtest(
        """
        variables:
          power: {formula: attack * 2}
          attack: {formula: 12 / might}
          might: 4
          met: {start: false, once_true: true}
        rules: {strong: {when: power rises above 10, then: []}}
        """,
        """
        opening: {state: {attack: 3, power: 6}}
        steps:
          - {say: a, reply: "A. [might: 2] [met: true]", expect: {state: {power: 12}, fired: [strong]}}
          - {say: a, reply: "A. [might: 0] [power: 1] [met: false]", expect: {state: {power: 12, met: true}, refused: 1}}
        """,
    )


async def test_timers_repeat_pause_and_resume():
    await playtest(
        """
        variables: {beats: 0, drips: 0}
        rules:
          beat: {when: every 1 seconds, then: beats += 1}
          start: {when: story starts, then: {start_timer: drip, seconds: 10, repeat: true}}
          drip: {when: timer drip, then: drips += 1}
          pause: {when: action pause, then: {pause_timer: drip}}
          resume: {when: action resume, then: {resume_timer: drip}}
        """,
        """
        steps:
          - {wait: 27, expect: {state: {beats: 27, drips: 2}}}
          - {action: pause}
          - {wait: 1100, expect: {state: {beats: 1127, drips: 2}}}
          - {action: resume}
          - {wait: 2, expect: {state: {drips: 2}}}
          - {wait: 1, expect: {state: {drips: 3}}}
        """,
    )


async def test_items_are_removed_by_position_name_or_some_of_their_keys():
    await playtest(
        """
        variables: {bag: [a, {name: oil, count: 2}, {name: rope, count: 1}, z]}
        rules:
          go: {when: action go, then: [{delete: "bag[0]"}, {delete: "bag[9]"}, bag -= "oil", "bag -= {count: 1}"]}
        """,
        "steps: [{action: go, expect: {state: {bag: [z]}, refused: 0}}]",
    )


async def test_the_passage_that_ends_a_story_is_read_after_the_reply():
    await playtest(
        """
        rules:
          leap: {when: player says "leap", then: [{notify: PASSAGE, style: story}, {end: Fin.}]}
        """,
        """
        steps:
          - {say: I leap, reply: REPLY, expect: {ending: Fin., notices: PASSAGE}}
          - {say: a, reply: A., expect: {prompt_order: [REPLY, PASSAGE]}}
        """,
    )
