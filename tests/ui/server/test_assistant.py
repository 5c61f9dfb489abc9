"""The assistant's routes, on a real `taleloom serve`."""

import shutil
import time

import httpx2 as httpx

from support.app_server import AppServer
from support.assisting import CELLAR, put, reply
from support.model_server import Hold, ModelServer, Refusal, Reply


def test_a_conversation_from_request_to_accepted_draft(tmp_path):
    (folder := tmp_path / "worlds/cellar").mkdir(parents=True)
    (folder / "world.yaml").write_text(CELLAR["world.yaml"])

    def call(method, path, status=200, **body):
        address = f"{app.url}/api/studio/worlds/{world}/{path}"
        response = httpx.request(method, address, json=body or None, trust_env=False, timeout=60)
        assert response.status_code == status, response.text
        return response.json()

    def ask(request, answer):
        model.queue(answer)
        last = call("POST", "assistant", request=request)[-1]
        while last["standing"] == "working":
            time.sleep(0.02)
            last = call("GET", "assistant")[-1]
        return last

    with (
        ModelServer() as model,
        AppServer(tmp_path, "--base-url", model.base_url, "--model", "test") as app,
    ):
        cards = httpx.get(f"{app.url}/api/worlds", trust_env=False).json()
        (world,) = (card["id"] for card in cards if card["name"] == "The Cellar")
        draft = call("POST", "draft")
        assert "empty" in call("POST", "assistant", 409, request=" ")["message"]
        assert "8,000" in call("POST", "assistant", 409, request="x" * 8001)["message"]

        model.queue(Reply("{", hold := Hold()))
        call("POST", "assistant", request="Take your time")
        assert hold.reached.wait(30)
        assert call("GET", "assistant")[-1]["stage"] == "thinking"
        assert "under way" in call("POST", "assistant", 409, request="Hurry")["message"]
        assert [each["standing"] for each in call("POST", "assistant/stop")] == ["stopped"]
        assert hold.abandoned.wait(30)
        assert ask("Hello", Refusal(401, "Bad key"))["failure"]["code"]

        first = ask("Make it tense", reply(put("variables.nerve.max", 8)))
        assert call("POST", f"assistant/{first['id']}/refuse")[-1]["standing"] == "refused"
        call("POST", f"assistant/{first['id']}/accept", 409, revision=draft["revision"])
        second = ask("Harsher", reply(put("variables.nerve.max", 7)))
        told = model.requests[-1].messages[-1]["content"]
        assert "The creator: Make it tense" in told and "Your edits (refused)" in told
        assert call("GET", "draft") == draft

        # The proposal outlives the server, and is applied to the draft as it is then.
        assert "Traceback" not in app.stop()
        app.start()
        path = f"assistant/{second['id']}"
        assert call("GET", f"{path}/changes")["overtaken"] == []
        call("PATCH", "draft", revision=draft["revision"], edits=[put("variables.nerve.start", 9)])
        stale = call("POST", f"{path}/accept", 409, revision=draft["revision"])
        assert stale["code"] == "stale-draft"
        changes = call("GET", f"{path}/changes")
        assert changes["overtaken"] == ["variables.nerve"]
        assert [problem["at"][:2] for problem in changes["problems"]] == [["variables", "nerve"]]
        draft = call("POST", f"{path}/accept", revision=changes["revision"])
        assert draft["files"]["world.yaml"] == changes["changes"][0]["after"]
        assert "{start: 9, min: 0, max: 7}  # keep this low" in draft["files"]["world.yaml"]
        version = call("GET", "versions")[0]
        assert (version["who"], version["note"]) == ("assistant", "Harsher")
        assert (folder / "world.yaml").read_text() == CELLAR["world.yaml"]

        standings = [each["standing"] for each in call("GET", "assistant")]
        assert standings == ["stopped", "failed", "refused", "accepted"]

        call("DELETE", "assistant")
        assert call("GET", "assistant") == []
        assert ask("Who is the keeper?", reply(say="Nobody knows."))["standing"] == "answered"
        shutil.rmtree(folder)
        new = {"start": "blank", "name": "Cellar"}
        made = httpx.post(f"{app.url}/api/studio/worlds", json=new, trust_env=False, timeout=60)
        assert made.json()["world"] == world
        assert call("GET", "assistant") == []
