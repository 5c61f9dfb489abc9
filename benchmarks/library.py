"""What a large library costs the server.

usage: python benchmarks/library.py [WORLDS]

Each world is an installed folder with 30 entries. Times are of the processor, not the clock.
"""

import io
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from PIL import Image

from taleloom.ui.server.covers import cover_response
from taleloom.ui.server.shelf import Shelf

ENTRY = "  e{n}:\n    keywords: [name{n}]\n    text: " + "Ash drifts from the cold gate. " * 15


def timed(label: str, work: Callable[[], object]) -> None:
    start = time.process_time()
    work()
    print(f"{label}: {(time.process_time() - start) * 1000:,.0f} ms")


def main(count: int) -> None:
    entries = "\n".join(ENTRY.format(n=n) for n in range(30))
    with tempfile.TemporaryDirectory() as data:
        for n in range(count):
            (folder := Path(data, "worlds", f"w{n}")).mkdir(parents=True)
            (folder / "world.yaml").write_text(f"format: 1\nname: W{n}\nentries:\n{entries}\n")
        shelf = Shelf(Path(data), [])
        timed(f"Listing {count} worlds, the first time", shelf.cards)
        timed("Listing them again", shelf.cards)
    picture = io.BytesIO()
    Image.effect_noise((1024, 1536), 20).convert("RGB").save(picture, "PNG")
    timed("Scaling a cover of 1024 by 1536", lambda: cover_response("a.png", picture.getvalue()))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 300)
