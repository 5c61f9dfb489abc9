from contextlib import closing

from support.play import begin
from taleloom.runtime.steps import Say
from taleloom.runtime.store import Store


async def test_a_story_is_kept_on_postgres(postgres_url, tmp_path):
    with closing(Store(postgres_url)) as store:
        story = await begin(store, "variables: {hp: 5}", "A. [hp: -1]")
        await story.play(Say("a"))
    with closing(Store(postgres_url.replace("postgresql:", "postgres:"))) as store:
        assert store.load(story.id).line.state.variables == {"hp": 4}
        assert "dbname=" in store.conninfo
    with closing(Store(tmp_path / "a.db")) as store:
        assert store.conninfo is None
