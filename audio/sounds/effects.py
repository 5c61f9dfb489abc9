"""Sounds that happen once. Each tape is long enough for its echo to die before the end."""

import numpy as np

from .instruments import church_bell, drum, ensemble, pitch, strings, struck, tine, wood
from .tape import RATE, Tape, band, phase, shaped, times

_START = 0.01


def thunder() -> Tape:
    tape = Tape(9, seed=21)
    # The bolt is long: its nearest part cracks, and the rest arrives later and duller.
    for count in range(70):
        at = 4.5 * (count / 70) ** 2.2
        top = 160 + 3800 * np.exp(-at / 0.3) + 500 * np.exp(-at / 1.5)
        clap = tape.burst(band(45, top, 1.7), 0.02 + at * 0.06, 0.002 + at * 0.02)
        gain = tape.between(0.2, 1) * (0.35 + at) * np.exp(-at / 1.5)
        tape.add(clap, _START + at, gain, tape.between(-0.8, 0.8))
    roll = (1 - np.exp(-tape.time / 0.25)) * np.exp(-tape.time / 1.9) * (0.2 + tape.wander(2.5))
    tape.add(shaped(tape.noise(band(35, 150)) * roll, 0.1, 3), gain=0.9)
    tape.reverb(2.5, 0.5)
    return tape


def bell() -> Tape:
    tape = Tape(8, seed=22)
    tape.add(church_bell(pitch("A3")), _START)
    tape.add(tape.burst(band(800, 4000), 0.008), _START, 0.2)
    tape.reverb(3, 0.45)
    return tape


def chime() -> Tape:
    tape = Tape(4.5, seed=23)
    for count, note in enumerate(("A5", "E6", "A6", "B6")):
        tape.add(tine(pitch(note)), _START + count * 0.11, 1 - count * 0.17, count * 0.3 - 0.45)
    tape.reverb(2, 0.45)
    return tape


def knock() -> Tape:
    tape = Tape(2.4, seed=24)
    for at, gain in ((_START, 0.85), (0.37, 0.8), (0.76, 1)):
        tape.add(wood(tape.between(165, 175), 0.035), at, gain)
        tape.add(drum(82, 0.035), at, gain * 0.35)
        tape.add(tape.burst(band(500, 2200), 0.007), at, gain * 0.25)
    tape.reverb(1.1, 0.4)
    return tape


def creak() -> Tape:
    """A hinge sticks and slips, faster and slower, and each slip rings the door."""
    tape = Tape(3.2, seed=25)
    time = times(2)
    rate = np.interp(time, (0, 0.35, 0.7, 1, 1.25, 1.6, 2), (16, 45, 190, 150, 310, 70, 13))
    rate *= 0.88 + 0.24 * tape.wander(14)[: len(time)]
    count, part = np.divmod(phase(rate) / (2 * np.pi), 1)
    slips = np.diff(count + (part * RATE / rate).clip(max=1), prepend=0) / np.sqrt(rate)
    slips *= 0.3 + tape.wander(25)[: len(time)]
    door = wood(410, 0.012)
    hinge = struck(1270, [(1, 0.3, 0.01), (1.73, 0.2, 0.008), (2.41, 0.1, 0.006)], 0.0005)
    for body, pan in ((door, -0.2), (hinge, 0.3)):
        tape.add(shaped(np.convolve(slips, body), 0.1, 0.25), _START, pan=pan)
    tape.reverb(1, 0.35)
    return tape


def footsteps() -> Tape:
    """Six steps on boards, coming closer."""
    tape = Tape(4.8, seed=26)
    for step in range(6):
        at = _START + step * 0.64 + tape.between(0, 0.03)
        gain, pan = 0.4 + 0.12 * step, -0.6 + 0.16 * step
        tape.add(wood(tape.between(105, 125) + step % 2 * 14, 0.03), at, gain, pan)
        tape.add(tape.burst(band(300, 1700), 0.012), at, gain * 0.22, pan)
        tape.add(wood(tape.between(190, 230), 0.015), at + 0.095, gain * 0.35, pan)
        tape.add(tape.burst(band(1000, 4000), 0.03, 0.02), at + 0.08, gain * 0.035, pan)
    tape.reverb(1.2, 0.4)
    return tape


def hit() -> Tape:
    tape = Tape(1.5, seed=27)
    tape.add(shaped(tape.noise(band(400, 1800))[:, : RATE // 10], 0.08, 0.02), _START, 0.06, -0.4)
    tape.add(drum(62, 0.08), 0.1)
    tape.add(tape.burst(band(150, 900), 0.04), 0.1, 0.6)
    for at, gain in ((0.1, 0.45), (0.118, 0.25), (0.131, 0.12)):
        tape.add(tape.burst(band(1100, 4500), 0.009), at, gain)
    tape.reverb(0.7, 0.25)
    return tape


def sting() -> Tape:
    """The whole orchestra on the wrong notes at once."""
    tape = Tape(5, seed=28)
    for note in ("D2", "Ab2", "Eb3", "D4", "Ab4", "C#5", "D5", "G5", "Ab5", "C#6", "D6", "Eb6"):
        held = ensemble(tape, pitch(note), 2.8, lambda hz: strings(hz / 2.5), 0.012)
        level = 0.2 * np.exp(-times(2.8) / 1.5) + np.exp(-times(2.8) / 0.22)
        tape.add(held * level, _START, 0.4, tape.between(-0.7, 0.7))
    tape.add(drum(44, 0.3), _START, 0.9)
    tape.add(tape.burst(band(2500, 7000), 0.3), _START, 0.06)
    tape.reverb(2.6, 0.55)
    return tape


def coin() -> Tape:
    """It drops, and bounces ever sooner."""
    tape = Tape(1.8, seed=29)
    for bounce in range(7):
        at, gain = _START + 0.5 * (1 - 0.68**bounce), 0.7**bounce
        modes = ((1, 0.17), (1.012, 0.15), (1.72, 0.11), (2.33, 0.08), (3.7, 0.04))
        ring = [(ratio, tape.between(0.3, 1) / ratio, decay) for ratio, decay in modes]
        tape.add(struck(2650, ring, 0.0005), at, gain, bounce * 0.08 - 0.2)
        tape.add(wood(620, 0.006), at, gain * 0.8)
    tape.reverb(0.6, 0.2)
    return tape


RECIPES = {f.__name__: f for f in (thunder, bell, chime, knock, creak, footsteps, hit, sting, coin)}
