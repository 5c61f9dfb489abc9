"""Times the encoders on short texts, and downloads any that are missing."""

import time
from functools import partial

from taleloom.runtime.models.encoders import ENTAILMENT, MEANING, open_encoder

# About 40 tokens with the question.
TEXT = (
    "Mara waits until the lamps are out, then hands you the brass key and tells you to hide it "
    "from the guard who walks the sea wall at night."
)
COUNT = 24


def main() -> None:
    for encoder in (MEANING, ENTAILMENT):
        loaded = open_encoder(encoder)
        if loaded.labels:
            run = partial(loaded.score, [(TEXT, "Someone gives you a key.")] * COUNT)
        else:
            run = partial(loaded.embed, [TEXT] * COUNT)
        run()
        start = time.process_time()
        run()
        each = (time.process_time() - start) / COUNT
        print(f"{encoder.name}: {each * 1000:.0f} ms of processor time a text")


if __name__ == "__main__":
    main()
