"""Yumina worlds written inline, and one that uses nearly everything."""

import json

import yaml

from support.play import _unindent
from taleloom.runtime.playtest import play, read_script
from taleloom.spec.formats import yumina
from taleloom.spec.formats.translation import Foreign
from taleloom.spec.package import Package
from taleloom.spec.world import World


def data(source):
    """YAML is shorter to write than the JSON that it stands for."""
    return {"version": "21.0.0", "name": "Test", "rules": []} | yaml.safe_load(_unindent(source))


def translate(source, **foreign):
    given = data(source) if isinstance(source, str) else source
    before = json.dumps(given)
    translation = yumina.translate(Foreign(given, "file", **foreign))
    assert json.dumps(given) == before
    World.model_validate(translation.world)
    return translation


def said(translation, code):
    return " ".join(problem.message for problem in translation.problems if problem.code == code)


async def playtest(source, script):
    world = World.model_validate(translate(source).world)
    played = [step async for step in play(Package(world), read_script(_unindent(script), "script"))]
    misses = [(step.number, miss) for step in played for miss in step.misses]
    assert not misses, misses
    return [step.report for step in played]


ORCHARD = data(r"""
    name: The Orchard
    author: Wren
    tags: [cosy]
    settings: {playerName: Picker, maxTokens: 900, topP: 0.9, lorebookRecursionDepth: 1, lorebookBudgetCap: 500, pinnedNote: {content: Be brief.}}
    worldbooks:
      - {id: cellar, name: Cellar, activation: {mode: keywords, keywords: [cellar], leaveKeywords: [upstairs], exclusive: true}}
      - {id: winter, name: Winter, activation: {mode: greeting, greetingIds: [snow]}}
      - {id: rich, activation: {mode: conditions, conditions: [{variableId: coins, operator: gte, value: 100}]}}
    entries:
      - {id: voice, name: Voice, role: system, section: system-presets, alwaysSend: true, content: "Turn {{turnCount}}. {{pick::a::b}}", folderId: f}
      - {id: ada, name: Ada, role: character, position: 1, alwaysSend: true, content: Ada keeps bees., portrait: "data:image/png;base64,aGk="}
      - {id: press, role: lore, section: chat-history, depth: 2, keywords: [press, "/cid(er|re)/"], secondaryKeywords: [broken], secondaryKeywordLogic: NOT_ANY, content: The press is old., worldbookId: cellar}
      - {id: talk, role: example, alwaysSend: true, content: "<START>\nPicker: Hello\n｛｛char｝｝: Mind the bees."}
      - {id: frost, section: post-history, content: It is cold., apiRole: user}
      - {id: sun, role: greeting, content: Sun.}
      - {id: snow, role: greeting, position: 1, content: Snow., initialVariables: {Coins: 3}}
    variables:
      - {id: coins, name: Coins, type: number, defaultValue: 10, min: 0, max: 500, behaviorRules: Spent at market.}
      - {id: apples, type: number, defaultValue: 4, aiAccess: read}
      - {id: price, type: number, defaultValue: 0, formula: "round(Coins / apples) + 1"}
      - {id: mood, type: string, defaultValue: calm, scope: setup}
      - {id: stung, type: boolean, defaultValue: false, onceTrue: true, internal: true}
      - {id: basket, type: json, defaultValue: '[{"name": "pear"}]'}
      - {id: seen, type: json, defaultValue: []}
      - {id: farm, type: json, defaultValue: {hives: 2, sheds: [a, b]}, activation: {mode: manual}}
    rules:
      - id: sell
        name: Sell (some left)
        trigger: {type: action, actionId: sell}
        conditions: [{variableId: apples, operator: gt, value: 0}, {variableId: basket, operator: contains, value: pear}]
        conditionLogic: all
        cooldownTurns: 1
        actions:
          - {type: modify-variable, variableId: coins, operation: add, valueRef: price}
          - {type: modify-variable, variableId: basket, operation: delete, value: {name: pear}}
          - {type: inject-directive, directiveId: sold, content: The stall is open., duration: 2}
          - {type: notify-player, message: Sold., style: achievement}
          - {type: play-audio, trackId: ding, action: play, volume: 0.5}
      - id: bees
        trigger: {type: keyword, keywords: [hive], secondaryKeywords: [kick]}
        chance: 50
        maxFireCount: 2
        actions:
          - {type: modify-variable, variableId: stung, operation: toggle}
          - {type: toggle-entry, entryId: frost, enabled: true}
          - {type: remove-directive, directiveId: sold}
          - {type: send-context, message: Bees swarm.}
      - {id: poor, trigger: {type: variable-crossed, variableId: coins, direction: drops-below, threshold: 2}, actions: [{type: toggle-rule, ruleId: bees, enabled: false}]}
    reactions:
      - id: weather
        when: {eventType: "turn:complete", match: {turnCount: {operator: every, value: 2}}}
        conditions: [{variableId: farm.hives, operator: neq, value: 0}]
        stopConditions: [{variableId: stung, operator: eq, value: true}]
        elseMessage: No bees.
        then:
          - {type: set, path: mood, valueRandom: {kind: list, candidates: [calm, wild, grey], weights: [3, 1], historyVar: seen, cooldown: 1, onExhausted: keep}}
          - {type: set, path: apples, operation: add, valueRandom: {kind: range, min: 1, max: 3}}
          - {type: set, path: farm.log, operation: push, value: rain}
          - {type: set, path: "@timer.start", value: {id: dusk, duration: 30}}
          - {type: emit, event: {type: "farm:rain", inches: 2}}
      - id: flood
        when: {eventType: "farm:*", match: {inches: {operator: gt, value: 1}}}
        then: [{type: emit, event: {type: "ui:moment", title: Flood, message: The stream is up., collect: seen}}, {type: set, path: "@worldbooks.on.cellar", value: false}]
      - {id: dusk, when: {eventType: "timer:fired", match: {timerId: {operator: eq, value: dusk}}}, then: [{type: set, path: "@audio.bgm", value: reel}]}
      - {id: gift, when: {eventType: "action:fired", match: {actionId: {operator: eq, value: gift}}}, then: [{type: set, path: coins, operation: subtract, value: "{param.n}"}]}
      - {id: tick, when: {eventType: "clock:every", match: {seconds: {operator: eq, value: 60}}}, then: [{type: set, path: farm.hives, operation: add, valueRandom: {kind: dice, count: 1, sides: 2}}]}
    replyRules:
      - {id: status, match: {tag: status}, hide: true, to: [{kind: fields}, {kind: variable, variableId: mood, op: set}, {kind: event, name: "farm:news"}]}
    displayTransforms: [{id: loud, pattern: "!+", replacement: <b>$&</b>}]
    audioTracks:
      - {id: ding, type: sfx, url: "https://example.com/ding.mp3"}
      - {id: reel, name: Reel, type: bgm, url: "https://example.com/reel.mp3", volume: 0.8, aiNote: For dances.}
      - {id: air, type: bgm, url: "data:audio/mpeg;base64,aGk="}
    bgmPlaylist: {tracks: [air], playMode: shuffle, waitForFirstMessage: true}
    conditionalBGM:
      - {id: dance, targetTrackId: reel, triggerType: keyword, keywords: [dance], priority: 2, fallback: air}
    sceneImages: [{id: tree, name: Tree, url: "https://example.com/tree.png", scene: Under the tree., greetingIds: [sun]}]
    backgrounds: [{id: rows, url: "https://example.com/rows.png", dim: 40, isDefault: true}]
    components:
      - {id: a, name: Coins, type: stat-bar, config: {variableId: coins, color: "#cc8800"}}
      - {id: b, type: text-display, config: {variableId: mood, format: "Feeling {{value}}"}}
      - {id: c, type: inventory-grid, config: {variableId: basket, columns: 3}}
      - {id: d, type: image-panel, config: {url: "https://example.com/map.png", aspectRatio: wide}}
      - {id: e, type: web-panel, config: {html: <p>Hi</p>, height: 90}}
    customUI:
      - {id: bubble, surface: message, tsxCode: "export default (props) => <p>{props.content}</p>"}
      - {id: help, surface: app, language: markdown, tsxCode: "# Help"}
""")
