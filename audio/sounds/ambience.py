"""Places and weather."""

import numpy as np

from .instruments import bubble, drum, struck, wood
from .tape import Tape, band, phase, shaped, times


def river() -> Tape:
    tape = Tape(16, seed=1)
    for at in tape.moments(3500):
        hz = 330 * 9 ** tape.between(0, 1)
        gain = tape.between(0, 1) ** 3 * (500 / hz) ** 0.4
        tape.add(bubble(hz, 0.003 + 5 / hz), at, gain, tape.between(-0.9, 0.9))
    tape.sound *= 0.5 + tape.wander(3)
    tape.add(tape.noise(band(90, 500, 1.3)) * (0.7 + 0.4 * tape.wander(0.4)), gain=0.07)
    tape.add(tape.noise(band(700, 3200, 1.5)) * (0.5 + tape.wander(9)), gain=0.045)
    tape.reverb(0.5, 0.3)
    return tape


def rain() -> Tape:
    tape = Tape(16, seed=2)
    for at in tape.moments(2600):
        hz = 900 * 6 ** tape.between(0, 1)
        drop = tape.burst(band(hz, hz * 1.6), tape.between(0.001, 0.004), 0.0003)
        tape.add(drop, at, 0.5 * tape.between(0, 1) ** 4, tape.between(-1, 1))
    for at in tape.moments(45):
        tape.add(bubble(tape.between(900, 2200), 0.008), at, tape.between(0.05, 0.3), -0.5)
    gusts = 0.75 + 0.4 * tape.wander(0.25)
    tape.add(tape.noise(band(700, 3500, 1.2)) * gusts, gain=0.085)
    tape.add(tape.noise(band(90, 450, 1.5)) * gusts, gain=0.045)
    tape.reverb(0.6, 0.3)
    return tape


def wind() -> Tape:
    tape = Tape(24, seed=3)
    gusts = 0.8 * tape.wander(0.2) + 0.2 * tape.wander(1.2)
    tape.add(tape.noise(band(50, 220)) * (0.35 + 0.6 * gusts), gain=0.8)
    tape.add(tape.noise(band(250, 800)) * (0.15 + gusts**2), gain=0.6)
    tape.add(tape.noise(band(900, 2600)) * gusts**3, gain=0.22)
    # A howl is slow noise carried up to a pitch, which rises with the gust.
    for hz, gain, pan in ((270, 0.8, -0.5), (415, 0.55, 0.6), (690, 0.2, 0)):
        howl = tape.noise(band(1, 14)) * tape.tone(hz * (1 + 0.8 * gusts))
        tape.add(howl * gusts * (0.3 + tape.wander(0.15)), gain=gain, pan=pan)
    return tape


def sea() -> Tape:
    tape = Tape(24, seed=4)
    # A wave is a swell, then the break, then the hiss of foam running back.
    layers = ((band(50, 260), 0, 1.3, 1), (band(250, 1400), 0.8, 1.1, 0.9))
    for tone, delay, decay, gain in (*layers, (band(1600, 5000), 1.7, 1.7, 0.3)):
        level = np.full(tape.sound.shape, 0.13)
        for at, size, sweep in ((2, 1, 0.3), (10.5, 0.7, -0.35), (17.5, 0.88, 0.2)):
            since = (tape.time - at - delay + [[sweep], [-sweep]] + 5) % tape.seconds - 5
            level += size * 2 / (np.exp(-since / 0.45) + np.exp(since / (decay * 1.4)))
        tape.add(tape.noise(tone) * level * (0.8 + 0.3 * tape.wander(5)), gain=gain)
    return tape


def fire() -> Tape:
    tape = Tape(16, seed=5)
    for at in tape.moments(150):
        pan, size = tape.between(-0.7, 0.7), 0.08 + 0.7 * tape.between(0, 1) ** 3
        for _ in range(tape.chance.integers(1, 7)):
            hz = 800 * 6 ** tape.between(0, 1)
            crackle = tape.burst(band(hz, hz * 2), tape.between(0.0006, 0.003), 0.0002)
            tape.add(crackle, at + tape.between(0, 0.12), size * tape.between(0.2, 1), pan)
    for at in tape.moments(9):
        tape.add(wood(tape.between(450, 1100), 0.008), at, 0.8, tape.between(-0.5, 0.5))
    tape.add(tape.noise(band(55, 240, 1.6)) * (0.4 + tape.wander(5)), gain=0.13)
    tape.add(tape.noise(band(2000, 6000)) * tape.wander(1.5) ** 2, gain=0.022)
    tape.reverb(0.4, 0.25)
    return tape


def night() -> Tape:
    tape = Tape(24, seed=6)
    crickets = ((4300, 41, 3, 0.11, -0.7), (3850, 53, 4, 0.07, 0.6), (4750, 31, 5, 0.04, 0.1))
    for hz, chirps, pulses, gain, pan in crickets:
        time = times(pulses * 0.032)
        chirp = np.sin(2 * np.pi * hz * time) * np.sin(np.pi * time / 0.032) ** 4
        for count in range(chirps):
            if tape.between(0, 1) < 0.85:
                at = (count + tape.between(0, 0.1)) * tape.seconds / chirps
                tape.add(chirp, at, gain * tape.between(0.6, 1), pan)
    for at, seconds in ((7, 0.55), (8.5, 0.14), (8.85, 0.2), (9.15, 0.8)):
        angle = phase(370 + 35 * np.sin(np.pi * (times(seconds) / seconds) ** 0.6))
        owl = shaped(np.sin(angle) + 0.08 * np.sin(2 * angle), 0.05, seconds / 2)
        tape.add(owl, at, 0.07, 0.5)
    tape.add(tape.noise(band(3900, 4500, 8)) * (0.6 + 0.4 * tape.tone(27)), gain=0.006)
    tape.add(tape.noise(band(70, 420, 1.5)) * (0.4 + tape.wander(0.15)), gain=0.028)
    tape.reverb(1.6, 0.45)
    return tape


def cave() -> Tape:
    tape = Tape(24, seed=7)
    for hz, drips, gain, pan in ((1150, 9, 1, -0.6), (760, 5, 0.9, 0.7), (1900, 13, 0.35, 0.2)):
        for count in range(drips):
            at = (count + tape.between(0.1, 0.6)) * tape.seconds / drips
            drip = bubble(hz * tape.between(0.9, 1.1), 0.016)
            for delay, echo, side in ((0, 1, pan), (0.31, 0.25, -pan), (0.67, 0.1, pan)):
                tape.add(drip, at + delay, gain * echo * tape.between(0.6, 1), side)
    tape.add(tape.noise(band(40, 150)) * (0.6 + 0.5 * tape.wander(0.2)), gain=0.06)
    for hz in (117, 171, 263):
        tape.add(tape.noise(band(hz, hz * 1.02, 25)) * tape.wander(0.15), gain=4 / hz)
    tape.reverb(4.5, 0.9)
    return tape


def heartbeat() -> Tape:
    tape = Tape(6.4, seed=8)
    for beat in range(8):
        at = 0.1 + beat * 0.8 + tape.between(0, 0.015)
        for delay, hz, decay, gain in ((0, 58, 0.055, 1), (0.27, 72, 0.04, 0.75)):
            tape.add(drum(hz, decay), at + delay, gain * tape.between(0.9, 1))
            tape.add(tape.burst(band(150, 300, 3), 0.028, 0.008), at + delay, gain * 0.6)
    tape.reverb(0.4, 0.15)
    return tape


def clock() -> Tape:
    tape = Tape(8, seed=9)
    for second in range(8):
        at, hz, pan = 0.1 + second, (1250, 930)[second % 2], (-0.15, 0.15)[second % 2]
        tape.add(wood(hz * tape.between(0.99, 1.01), 0.012), at, 0.8, pan)
        tape.add(wood(hz / 3.6, 0.045), at, 0.6, pan)
        tape.add(wood(hz * 1.9, 0.005), at + 0.055, 0.25, pan)
        tape.add(struck(hz * 2.3, [(1, 1, 0.09), (1.37, 0.6, 0.07)]), at, 0.03)
    tape.add(tape.noise(band(60, 250)), gain=0.003)
    tape.reverb(1.1, 0.5)
    return tape


RECIPES = {f.__name__: f for f in (river, rain, wind, sea, fire, night, cave, heartbeat, clock)}
