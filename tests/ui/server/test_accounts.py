"""Signing in, on a real `taleloom serve`, and the `taleloom user` command beside it."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from support.app_server import PUBLIC_URL, AppServer
from support.command import run_command
from support.postgres import kept_in
from taleloom.runtime import models
from taleloom.runtime.accounts import SIGN_IN_SECONDS, AccountError, Roll, SignIns, attempts
from taleloom.runtime.discretion import DISCREET_WORDS
from taleloom.runtime.store import Store
from taleloom.ui.server.site import Site

PASSWORD = "correct horse"


def token_in(text):
    return re.search(r"/#/link=([\w-]+)", text)[1]


def post(who, route, headers=None, **body):
    return who.post(f"account/{route}", json=body, headers=headers)


def close_code(tab):
    with pytest.raises(ConnectionClosed):
        while True:
            tab.recv(timeout=30)
    return tab.close_code


def begin(who):
    return who.post("stories", json={"world": "sanatorium"}).json()["id"]


def test_the_owner_claims_the_server_and_what_was_there_before(tmp_path):
    with AppServer(tmp_path) as app:
        anyone = app.visitor()
        account, story = anyone.get("account").json(), begin(anyone)
        assert (account["has_login"], account["user"]["role"]) == (False, "owner")
        proxied = anyone.get("stories", headers={"x-forwarded-for": "127.0.0.2"})
        assert proxied.status_code == 403 and "--public-url" in proxied.text
    with AppServer(tmp_path, login=True) as app:
        first = token_in(app.printed)
        app.stop()
        assert f"{PUBLIC_URL}/#/link=" in app.start().printed
        second, owner = token_in(app.printed), app.visitor()
        assert owner.get("stories").status_code == 401
        assert post(owner, "redeem", token=second, password="short").status_code == 422
        redeemed = post(owner, "redeem", token=second, password=PASSWORD, name="Ada")
        assert re.search("HttpOnly; Max-Age=2592000.*=strict", redeemed.headers["set-cookie"])
        assert [each["id"] for each in owner.get("stories").json()] == [story]
        assert {post(owner, "link", token=each).status_code for each in (first, second)} == {404}
        kept = kept_in(tmp_path / "taleloom.db")
        assert b"$argon2id$" in kept
        assert not any(s.encode() in kept for s in (second, PASSWORD, owner.cookies["taleloom"]))

        phone = app.visitor()
        wrong = [post(phone, "sign-in", name=name, password="x") for name in ("Ada", "Nobody")]
        assert [(each.status_code, each.text) for each in wrong] == [(403, wrong[0].text)] * 2
        assert post(phone, "sign-in", name=" ＡＤＡ", password=PASSWORD).is_success
        with phone.socket(story) as tab:
            for old, status in ("a bad guess", 403), (PASSWORD, 200):
                change = {"old": old, "new": "battery staple"}
                assert owner.put("account/password", json=change).status_code == status
            assert close_code(tab) == 4401
        assert (phone.get("stories").status_code, owner.get("stories").status_code) == (401, 200)

        for headers in {"origin": "http://elsewhere.test"}, {"sec-fetch-site": "same-site"}:
            assert post(owner, "sign-out", headers).status_code == 403
        with pytest.raises(InvalidStatus):
            owner.socket(story, origin="http://elsewhere.test")
        assert post(phone, "sign-in", name="x" * 70_000, password="").status_code == 413
        cookie = {"cookie": f"taleloom={owner.cookies['taleloom']}"}
        assert post(owner, "sign-out", {"origin": PUBLIC_URL, "host": "stories.test"}).is_success
        assert phone.get("stories", headers=cookie).status_code == 401
        assert "Traceback" not in app.stop()
        assert "link=" not in app.start().printed


def test_the_command_invites_resets_and_removes_while_the_server_runs(tmp_path):
    def user(*words):
        return run_command("user", *words, "--data-dir", tmp_path)

    with AppServer(tmp_path, login=True) as app:
        invited = user("add", "Bo").stdout
        assert PUBLIC_URL in invited and "already" in user("add", "bo").stderr
        assert "from 8" in user("add", "Di", "--password-stdin").stderr
        assert post(app.visitor(), "link", token=token_in(invited)).json()["name"] == "Bo"
        bo, cy = app.visitor("Bo"), app.visitor("Cy")
        cy.post("studio/worlds", json={"start": "blank", "name": "Cy's own"})
        with bo.socket(begin(bo)) as one, cy.socket(begin(cy)) as two:
            assert "stories: 1" in (asked := user("remove", "Cy")).stdout and asked.returncode
            assert cy.get("stories").json() and (tmp_path / "users" / cy.user.id).is_dir()
            assert "link=" in user("reset", "Bo").stdout
            assert not user("remove", "Cy", "--yes").returncode
            assert close_code(one) == close_code(two) == 4401
        assert post(bo, "link", token=token_in(invited)).status_code == 404
        assert len(app.visitor("Bo").get("stories").json()) == 1
        assert "cannot be removed" in user("remove", "owner", "--yes").stderr
        assert [line.split()[1] for line in user("list").stdout.splitlines()] == ["owner", "Bo"]
    assert not (tmp_path / "users" / cy.user.id).exists()
    assert cy.user.id.encode() not in (tmp_path / "taleloom.db").read_bytes()


def test_an_https_proxy_gets_secure_cookies_and_is_believed_about_addresses(tmp_path):
    with AppServer(tmp_path, "--public-url", "https://Stories.test:443/") as app:
        stranger = app.visitor()

        def guess(forwarded):
            return post(stranger, "link", {"x-forwarded-for": forwarded}, token="x").status_code

        # A proxy appends the true address to whatever it was sent.
        assert [guess(f"10.0.0.{n}, 10.1.1.1") for n in range(31)] == [404] * 30 + [429]
        assert guess("10.1.1.2") == 404
        for origin, status in ("http://stories.test", 403), ("https://stories.test", 200):
            answer = post(stranger, "sign-out", {"origin": origin, "host": "stories.test"})
            assert answer.status_code == status
        assert re.match("__Host-.*Secure", answer.headers["set-cookie"])


def test_limits_hold_for_guesses_made_at_once_and_everything_expires(tmp_path):
    with closing(Store(tmp_path / "db")) as store:

        def is_tried(number):
            try:
                with attempts.attempt(store.credentials, f"10.0.0.{number}", "Nobody"):
                    raise LookupError
            except (LookupError, AccountError) as error:
                return isinstance(error, LookupError)

        with ThreadPoolExecutor(4) as pool:
            tried = sum(pool.map(is_tried, range(12)))
        assert tried + sum(map(is_tried, range(12))) == attempts.MOST_FOR_A_NAME
        roll, sign_ins = Roll(store), SignIns(store)
        link = roll.invite("Bo")
        token = sign_ins.begin(link.user, None)
        assert sign_ins.find(token).user == roll.linked(link.token, "") == link.user
        asked = {sign_ins.find(token).id}
        with patch("time.time", return_value=time.time() + SIGN_IN_SECONDS + 1):
            assert is_tried(0) and not sign_ins.find(token)
            assert not store.credentials.live_sign_ins(asked)
            with pytest.raises(AccountError, match="expired"):
                roll.linked(link.token, "")


def test_only_loopback_goes_without_a_login():
    assert not any(Site(host).has_login for host in ("127.0.0.1", "::1", "localhost"))
    assert all(Site(host).has_login for host in ("0.0.0.0", "::", "", "192.168.1.5", "mill"))
    assert re.fullmatch(r"http://[1-9][\d.]+:80", Site("0.0.0.0").url(80))
    for words in ("--public-url", "https://a.test/path"), ("--proxy", "10.0.0.1"):
        assert run_command("serve", *words).returncode == 2


def test_every_failure_of_a_model_has_words_for_members():
    sources = "".join(f.read_text("utf-8") for f in Path(models.__file__).parent.rglob("*.py"))
    codes = set(re.findall(r'(?:Model|Passing)Error\(\s*"([\w-]+)"', sources))
    assert len(codes) > 20 and codes <= DISCREET_WORDS.keys()
