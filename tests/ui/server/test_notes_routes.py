"""Notes on a real `taleloom serve`, with no model chosen."""

import time

import httpx2 as httpx

from support.app_server import AppServer


def test_what_cannot_be_done_is_refused_and_the_notes_outlast_a_crash(tmp_path):
    with AppServer(tmp_path) as app, httpx.Client(timeout=60) as http:
        every = f"{app.url}/api/studio/notes"
        assert http.post(every, json={"title": " "}).status_code == 409
        made = http.post(every, json={"title": '鐘 "1"'}).json()
        notes = f"{every}/{made['id']}"
        assert http.post(f"{notes}/sources", content=b"Ada rows.").json()["is_new"]
        refusals = [
            http.post(f"{notes}/sources", content=b"PK\3\4"),
            http.post(f"{notes}/sources?encoding=cp932", content=b"\x81"),
            http.post(f"{notes}/job", json={"task": "world"}),
            http.post(f"{notes}/decisions", json={"sightings": ["x"], "verdict": "confirmed"}),
            http.get(f"{notes}/wiki/page?page=x"),
            http.get(f"{notes}/estimate"),
            http.get(f"{every}/x"),
        ]
        assert [each.status_code for each in refusals] == [422, 422, 409, 409, 404, 400, 404]

        job = http.post(f"{notes}/job", json={"task": "read"}).json()
        while job["running"]:
            time.sleep(0.02)
            job = http.get(f"{notes}/job").json()
        assert job["failure"]["code"] == "no-model"
        assert "Traceback" not in app.stop()
        app.start()
        assert [(s["name"], s["unread"]) for s in http.get(notes).json()["sources"]] == [
            ("Ada rows.", 1)
        ]
        assert http.get(f"{notes}/wiki.md").text == '# 鐘 "1"\n'
