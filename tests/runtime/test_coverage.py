from support.world_files import HEAD, save
from taleloom.runtime.playtest import Coverage, play, read_script
from taleloom.spec.loading import load_world

ENTRIES = """
entries:
  more: {text: Go on., moves: [continue]}
  anew: {text: Try again., moves: [regenerate]}
  mill: {text: It grinds., keywords: [mill]}
"""
SCRIPT = b"""
steps:
  - {say: Hello., reply: Hm.}
  - {regenerate: Well.}
  - {continue: Yes., expect: {prompt_has: Go on.}}
"""


async def test_only_entries_that_no_prompt_had_are_missed(tmp_path):
    package = load_world(save(tmp_path, HEAD + ENTRIES))
    coverage = Coverage(package.world)
    async for played in play(package, read_script(SCRIPT, "moves.yaml")):
        assert played.misses == []
        coverage.note(played.line, played.steps, played.setup)
    assert [target.id for target in coverage.missed] == ["mill"]
