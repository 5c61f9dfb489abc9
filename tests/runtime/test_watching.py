import asyncio
from contextlib import aclosing

import pytest

from taleloom.runtime.watching import stamps, versions

WORLD = "format: 1\nname: {}\ncover: cover.svg\n"


async def after(saves, save):
    """Saves until it is noticed: the watcher may not have had its first look yet."""
    noticed = asyncio.ensure_future(anext(saves))
    async with asyncio.timeout(60):
        while not noticed.done():
            save()
            await asyncio.wait([noticed], timeout=2.5)
    return noticed.result()


@pytest.mark.parametrize(("name", "by_folder"), [("world.yaml", True), ("mill.yaml", False)])
async def test_each_save_gives_the_world_or_its_problems(tmp_path, name, by_folder):
    (file := tmp_path / name).write_text(WORLD.format("Old"))

    def swap():
        (draft := tmp_path / ".draft").write_text(WORLD.format("New"))
        draft.replace(file)

    async with aclosing(versions(tmp_path if by_folder else file)) as saves:
        assert (await after(saves, swap)).world.name == "New"
        covered = await after(saves, lambda: (tmp_path / "cover.svg").write_text("<svg/>"))
        assert covered.media["cover.svg"]() == b"<svg/>"
        broken = await after(saves, lambda: file.write_text(WORLD.format("New") + "rulez: {}"))
        assert [(problem.code, problem.line) for problem in broken.problems] == [("unknown-key", 4)]
        assert (await after(saves, lambda: file.unlink(missing_ok=True))).problems
        assert (await after(saves, swap)).world.name == "New"


@pytest.mark.parametrize("name", ["world.yaml", "mill.yaml"])
async def test_no_save_after_the_first_version_is_missed(tmp_path, name):
    (file := tmp_path / name).write_text(WORLD.format("Old"))
    async with asyncio.timeout(60), aclosing(versions(file, at_once=True)) as saves:
        assert (await anext(saves)).world.name == "Old"
        file.write_text(WORLD.format("Newer"))
        assert (await anext(saves)).world.name == "Newer"


def test_a_file_with_a_decomposed_name_is_watched(tmp_path):
    (file := tmp_path / "\u304b\u3099.svg").write_text("<svg/>")
    before = stamps(tmp_path), stamps(tmp_path / "mill.yaml", ["\u304c.svg"])
    file.write_text("<svg></svg>")
    assert stamps(tmp_path) != before[0]
    assert stamps(tmp_path / "mill.yaml", ["\u304c.svg"]) != before[1]
