name: The narrator learns what a suspect is hiding only while that suspect is there
steps:
  - say: Poor Nico. I straighten my cap.
    reply: '"Lady Grote is still at breakfast," says a steward.'
    expect: {prompt_has: [stamp album], prompt_lacks: [gambling, broke her own diet, give notice]}
  - say: I nod.
    reply: Dr Quill goes by, counting her steps.
    expect: {prompt_lacks: [gambling, broke her own diet]}
  - say: I watch.
    reply: The engines hum.
    expect: {prompt_has: [broke her own diet, Known to Dr Quill], prompt_lacks: [gambling]}
  - say: I question Dulcie.
    reply: She sighs.
    expect:
      prompt_has: [gambling, "false story: She slept all night"]
      prompt_lacks: [broke her own diet, swan]
