"""Short pieces that go round. Bars are parted by `|`, and `-` holds a note for another beat."""

from collections.abc import Iterator

from .instruments import church_bell, drum, ensemble, muted, piano, pitch, strings, tine, voices
from .tape import Tape, Tone, band


def _notes(tape: Tape, score: str) -> Iterator[tuple[float, float, float]]:
    """The start, length and pitch of each note, in a line that fills the tape. `.` is a rest."""
    beats = score.replace("|", " ").split()
    beat = tape.seconds / len(beats)
    for index, note in enumerate(beats):
        if note not in "-.":
            after = [*beats[index + 1 :], "."]
            held = next(count for count, later in enumerate(after, 1) if later != "-")
            yield index * beat, held * beat, pitch(note)


def _legato(tape: Tape, score: str, body: Tone, gain: float, pan: float = 0) -> None:
    for at, seconds, hz in _notes(tape, score):
        attack = min(seconds / 3, 1.2)
        note = ensemble(tape, hz, seconds * 1.2 + 0.1, body, attack)
        tape.add(note, at - attack / 3, gain, pan)


def drone() -> Tape:
    tape = Tape(24, seed=11)
    for harmonic, gain in ((1, 0.25), (2, 0.22), (3, 0.16), (4, 0.15), (6, 0.09), (8, 0.04)):
        level = 0.45 + 0.55 * tape.wander(0.12)
        for beating, pan in ((0, -0.4), (0.125 * harmonic, 0.4)):
            tone = tape.tone(pitch("A1") * harmonic + beating)
            tape.add(tone * level, gain=gain * (0.4 if beating else 1), pan=pan)
    # The semitone and the tritone above the root come and go, and never resolve.
    _legato(tape, "A2 - - - | A2 - Bb2 -", muted, 0.3)
    _legato(tape, ". E4 - - | . Eb4 - -", voices, 0.17, -0.4)
    _legato(tape, "A3 - | A3 - | Bb3 -", voices, 0.2, 0.4)
    for note, pan in (("Bb5", 0.7), ("Eb6", -0.7)):
        tape.add(tape.tone(pitch(note)) * tape.wander(0.1) ** 5, gain=0.02, pan=pan)
    tape.add(tape.noise(band(120, 600)) * tape.wander(0.2) ** 2, gain=0.07)
    tape.reverb(5, 0.6)
    return tape


def dirge() -> Tape:
    """D minor over a falling bass: Dm, Am/C, Gm/Bb, A, Bb, Gm, Eb/G, A."""
    tape = Tape(32, seed=12)
    _legato(tape, "D3 | C3 | Bb2 | A2 | Bb2 | G2 | G2 | A2", strings, 0.45)
    _legato(tape, "D2 | C2 | Bb1 | A1 | Bb1 | G1 | G1 | A1", muted, 0.4)
    _legato(tape, "F3 | E3 | G3 | E3 | F3 | G3 | Bb3 | A3", voices, 0.3, -0.5)
    _legato(tape, "D4 - | C4 - | D4 - | D4 C#4 | D4 - | D4 - | Eb4 - | E4 -", voices, 0.25, 0.5)
    melody = """A4 - - F4 | E4 - A4 - | Bb4 - A4 G4 | A4 - - . |
                D5 - C5 Bb4 | Bb4 - A4 G4 | G4 - Bb4 G4 | A4 - C#4 - """
    _legato(tape, melody, strings, 0.42, 0.1)
    for bar in range(0, 8, 2):
        tape.add(drum(49, 0.22), bar * 4, 0.3)
    for at in (0, 16):
        tape.add(church_bell(pitch("D4" if at == 0 else "D3")), at, 0.4, -0.3)
    tape.reverb(4, 0.7)
    return tape


def lullaby() -> Tape:
    """A waltz in A minor, on a music box that has not been tuned for years."""
    tape = Tape(32, seed=13)
    melody = """E5 - A5 | C6 B5 A5 | F5 - A5 | E5 - - | D5 F5 A5 | C6 - A5 | B5 A5 F5 | G#5 - - |
                E5 - A5 | C6 D6 E6 | F6 - D6 | E6 - C6 | D6 Bb5 F5 | E5 A5 C6 | B5 - G#5 | A5 - -"""
    chords = """A3 C4 E4 | A3 E4 C5 | D4 F4 A4 | A3 C4 E4 | D4 A4 F4 | F4 A4 C5 | D4 F4 B4 |
                E4 G#4 B4 | A3 C4 E4 | A3 E4 C5 | D4 F4 A4 | C4 E4 A4 | D4 F4 Bb4 | E4 A4 C5 |
                E4 G#4 D5 | A3 E4 A4"""
    comb = {}
    for score, gain, pan in ((melody, 1, 0.25), (chords, 0.42, -0.3)):
        for at, _, hz in _notes(tape, score):
            if hz not in comb:
                comb[hz] = tine(hz * tape.between(0.995, 1.005))
            tape.add(comb[hz], at + tape.between(0, 0.03), gain * tape.between(0.75, 1), pan)
    _legato(tape, "A2 - D3 A2 | D3 F3 D3 E3 | A2 - D3 C3 | D3 E3 - A2", muted, 0.16)
    tape.reverb(3, 0.55)
    return tape


def calm() -> Tape:
    """Broken chords in C: Cadd9, Am7, Fmaj7, Gsus, Em7, Am7, Dm9, G."""
    tape = Tape(32, seed=14)
    chords = """C3 G3 D4 E4 G4 D4 | A2 E3 C4 E4 G4 C4 | F2 C3 A3 C4 E4 A3 | G2 D3 G3 C4 D4 B3 |
                E3 B3 D4 G4 D4 B3 | A2 E3 A3 C4 G4 E4 | D3 A3 C4 F4 E4 A3 | G2 D3 A3 B3 D4 G3"""
    melody = """E5 - - - D5 G5 | E5 - - C5 - - | A4 - - C5 - E5 | D5 - - - - - |
                G5 - - - E5 B4 | C5 - - E5 - - | F5 - - E5 - C5 | D5 - - B4 - -"""
    keys = {}
    for score, gain, pan in ((chords, 0.5, -0.25), (melody, 0.75, 0.25)):
        for at, _, hz in _notes(tape, score):
            if hz not in keys:
                keys[hz] = piano(hz)
            tape.add(keys[hz], at + tape.between(0, 0.025), gain * tape.between(0.7, 1), pan)
    _legato(tape, "C3 | A2 | F2 | G2 | E2 | A2 | D3 | G2", muted, 0.13)
    _legato(tape, "G3 | G3 | A3 | G3 | G3 | G3 | F3 | G3", muted, 0.08, -0.5)
    _legato(tape, "E4 - - | D4 - | E4 - | D4", muted, 0.08, 0.5)
    tape.reverb(3, 0.55)
    return tape


def tension() -> Tape:
    """Low strings worry at a semitone while high ones creep upward."""
    tape = Tape(19.2, seed=15)
    bars = ["D3 D3 D3 Eb3 D3 D3 Eb3 D3"] * 3 + ["D3 D3 D3 F3 Eb3 Eb3 C#3 C#3"]
    bars += ["D3 D3 D3 Ab3 D3 D3 G3 D3"] * 3 + ["Bb3 A3 Ab3 G3 F3 Eb3 C#3 C#3"]
    for index, (at, _, hz) in enumerate(_notes(tape, " | ".join(bars))):
        accented = index % 8 in (0, 3, 6)
        for octave, body in ((1, strings), (0.5, muted)):
            note = ensemble(tape, hz * octave, 0.22, body, 0.015)
            tape.add(note, at, 0.75 if accented else 0.4)
        if accented:
            tape.add(drum(46, 0.12), at, 0.3 if index % 8 else 0.6)
    _legato(tape, "D2 - | D2 -", muted, 0.25)
    _legato(tape, "A4 - | Bb4 - | B4 - | C5 C#5", strings, 0.17, 0.5)
    _legato(tape, ". . | A5 - | Bb5 - | B5 D6", strings, 0.14, -0.5)
    tape.reverb(2.2, 0.5)
    return tape


RECIPES = {f.__name__: f for f in (drone, dirge, lullaby, calm, tension)}
