"""A world of pure tones, a way to measure each at the speakers, and a speech engine to watch."""

import json
import math
import struct
import wave

from playwright.async_api import TimeoutError as PlaywrightTimeout

PITCHES = {"calm": 500, "chase": 1000, "waltz": 1500, "rain": 2000, "knock": 2500, "toll": 3000}
_SECONDS = {"knock": 2, "toll": 120}
_RATE = 8000
_AMPLITUDE = 0.2

_WORLD = """
format: 1
name: The Tuning Room
language: en
greetings: The room hums.
variables: {danger: false, wet: true}
audio:
  tracks:
    calm: {type: bgm, sound: calm.wav}
    chase: {type: bgm, sound: chase.wav}
    waltz: {type: bgm, sound: waltz.wav}
    rain: {type: ambient, sound: rain.wav}
    knock: {type: sfx, sound: knock.wav}
    toll: {type: sfx, sound: toll.wav}
  music:
    - {track: chase, if: danger, fade: 1}
    - {track: rain, if: wet, fade: 0.1}
rules:
  start: {when: story starts, then: [play: calm]}
"""

# `levels()` is each tone's amplitude in what reaches the speakers, as a share of that in its file.
_MEASURE = """(pitches, amplitude) => {
  window.levels = () => {
    const tap = taps.at(-1);
    const samples = new Float32Array(tap?.fftSize ?? 1);
    if (tap?.context.state === "running") tap.getFloatTimeDomainData(samples);
    return Object.fromEntries(Object.entries(pitches).map(([name, pitch]) => {
      let [x, y] = [0, 0];
      samples.forEach((sample, n) => {
        const windowed = sample * Math.sin((Math.PI * n) / samples.length) ** 2;
        const angle = (2 * Math.PI * pitch * n) / (tap?.context.sampleRate ?? 1);
        x += windowed * Math.cos(angle);
        y += windowed * Math.sin(angle);
      });
      return [name, (4 * Math.hypot(x, y)) / samples.length / amplitude];
    }));
  };
}"""

# Chromium has no voices on a bare Linux. This engine holds each utterance until `speech.rest()`.
_SPEECH = """(voices) => {
  const queue = [];
  const engine = Object.assign(new EventTarget(), {
    found: [],
    getVoices() {
      setTimeout(() => {
        if (engine.found.length) return;
        const usual = { localService: true, default: false };
        engine.found = voices.map((voice) => ({ ...usual, voiceURI: voice.name, ...voice }));
        engine.dispatchEvent(new Event("voiceschanged"));
      }, 50);
      return engine.found;
    },
    speak: (utterance) => queue.push(utterance),
    cancel: () => queue.splice(0).forEach((one) => one.onerror?.({ error: "interrupted" })),
  });
  Object.defineProperty(window, "speechSynthesis", { value: engine });
  window.SpeechSynthesisUtterance = class {
    constructor(text) { this.text = text; }
  };
  window.speech = {
    queue,
    rest() {
      const said = [];
      for (let one; (one = queue.shift()); one.onend()) said.push([one.voice.name, one.text]);
      return said;
    },
  };
}"""


def write_tuning_room(data_dir):
    folder = data_dir / "worlds" / "tuning"
    folder.mkdir(parents=True)
    (folder / "world.yaml").write_text(_WORLD)
    for name, pitch in PITCHES.items():
        tone = (math.sin(math.tau * pitch * n / _RATE) * _AMPLITUDE * 32767 for n in range(_RATE))
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, _RATE, 0, "NONE", ""))
            file.writeframes(struct.pack(f"<{_RATE}h", *map(round, tone)) * _SECONDS.get(name, 1))


async def measure_tones(player):
    await player.page.context.add_init_script(f"({_MEASURE})({json.dumps(PITCHES)}, {_AMPLITUDE})")


async def install_voices(player, *voices):
    await player.page.context.add_init_script(f"({_SPEECH})({json.dumps(voices)})")


async def hears(player, **wanted):
    """Waits until just these tones sound, each within 4% of its level."""
    holds = """(wanted) => Object.entries(levels()).every(
      ([name, level]) => Math.abs(level - (wanted[name] ?? 0)) < 0.002 + 0.04 * (wanted[name] ?? 0)
    )"""
    try:
        await player.page.wait_for_function(holds, arg=wanted, polling=20)
    except PlaywrightTimeout:
        heard = await player.page.evaluate("levels()")
        raise AssertionError(f"Heard {heard}, and not {wanted}") from None
