name: What takes time, and what does not
steps:
  - action: question
    choice: Quill
    expect: {state: {minutes: 10}}
  - action: question
    choice: Quill
    expect: {state: {minutes: 10}}
  - {action: take, choice: Passenger list}
  - action: show
    choice: Quill
    expect: {state: {minutes: 20, suspects.Quill.broken: false}, notices: ['*Passenger list.* "This is fiction. Give it to Miss Merridew."']}
  - say: What do you make of Mr Pym?
    reply: The engines hum.
    expect: {state: {minutes: 20, witness: Quill}}
  - say: I show her the phial.
    reply: The engines hum.
    expect: {state: {minutes: 20, suspects.Quill.broken: false}}
  - {action: search, choice: Bridge}
  - action: search
    choice: Bridge
    expect: {refused: 1}
  - {action: take, choice: Barograph}
  - action: compare
    choice: Passenger list
    expect: {state: {minutes: 40}}
  - {action: take, choice: Barograph}
  - action: compare
    choice: Telegram
    expect: {state: {minutes: 45}, sounds: []}
