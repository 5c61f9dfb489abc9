format: 1
name: Saltmarsh
player: Robin
greetings: The tide is out.
facts:
  mara: {subject: Mara, kind: person, shown: true}
  tobias: {subject: Tobias, kind: person, shown: true}
  edda: {subject: Edda, kind: person, shown: true}
  corvin: {subject: Corvin, kind: person, shown: true}
  lighthouse: {subject: the lighthouse, kind: place, shown: true}
  market: {subject: the market, kind: place, shown: true}
  chapel: {subject: the chapel, kind: place, shown: true}
  harbour: {subject: the harbour, kind: place, shown: true}
  key: {subject: the brass key, kind: item, held_by: Robin, shown: true}
  lantern: {subject: the lantern, kind: item, held_by: Robin, shown: true}
secrets:
  well:
    text: The abbot poisoned the well.
    known_by: [Tobias]
    keywords: [poison*]
  gold:
    text: The stolen gold is hidden under the chapel floor.
    known_by: [Edda]
    keywords: [gold]
  heir:
    text: The stable boy is the king's son.
    known_by: [Corvin]
    keywords: [king's son, heir, prince]
