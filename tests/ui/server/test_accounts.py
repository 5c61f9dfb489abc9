"""Signing in, on a real `taleloom serve`, and the `taleloom user` command beside it."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from unittest.mock import patch

import pytest
from argon2 import PasswordHasher
from websockets.exceptions import ConnectionClosed, InvalidStatus

from support.app_server import PUBLIC_URL, AppServer
from support.command import run_command
from support.postgres import kept_in
from taleloom.runtime import models
from taleloom.runtime.accounts import (
    SIGN_IN_SECONDS,
    AccountError,
    Roll,
    SignIns,
    attempts,
    secrets,
)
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
        assert owner.post("personas", content=bytes(2**26 + 1)).status_code == 413
        cookie = {"cookie": f"taleloom={owner.cookies['taleloom']}"}
        assert post(owner, "sign-out", {"origin": PUBLIC_URL, "host": "stories.test"}).is_success
        assert phone.get("stories", headers=cookie).status_code == 401
        with closing(Store(app.database)) as store:
            for _ in range(attempts.MOST_FROM_ONE_GUESSER - 1):
                limits = attempts.for_name("127.0.0.1", "Ada")
                with suppress(LookupError), attempts.attempt(store.credentials, limits):
                    raise LookupError
        # The phone's mark is from before the password was changed.
        for who, status in (phone, 429), (owner, 200):
            assert post(who, "sign-in", name="Ada", password=change["new"]).status_code == status
        assert "Traceback" not in app.stop()
        assert "link=" not in app.start().printed


@pytest.mark.on_both
def test_the_command_invites_resets_and_removes_while_the_server_runs(tmp_path, location):
    def user(*words, stdin=""):
        options = "--data-dir", tmp_path, "--database", location
        return run_command("user", *words, *options, stdin=stdin)

    with AppServer(tmp_path, "--database", location, login=True) as app:
        invited = user("add", "Bo").stdout
        assert PUBLIC_URL in invited and "already" in user("add", "bo").stderr
        assert "from 8" in user("add", "Di", "--password-stdin").stderr
        assert post(app.visitor(), "link", token=token_in(invited)).json()["name"] == "Bo"
        added = user("add", "Cy", "--password-stdin", stdin=f"{PASSWORD}\r\nmore").stdout
        assert "link=" not in added
        assert post(app.visitor(), "sign-in", name="Cy", password=PASSWORD).is_success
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
    assert not any(cy.user.id.encode() in file.read_bytes() for file in tmp_path.glob("*.db"))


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


def test_guessers_keep_out_neither_another_address_nor_a_known_browser(tmp_path, monkeypatch):
    monkeypatch.setattr(secrets, "_HASHER", PasswordHasher(1, 8, 1))
    monkeypatch.setattr(attempts, "MOST_FOR_A_NAME", 20)
    with closing(Store(tmp_path / "db")) as store:
        roll, sign_ins = Roll(store), SignIns(store)
        bo, eve = (roll.redeem(it.token, it.user, PASSWORD)[0] for it in map(roll.invite, "BE"))

        def tried(password, address, mark=""):
            try:
                return sign_ins.by_password("B", password, address, mark)[0]
            except AccountError as error:
                return error.code

        refusals = ["wrong-password"] * 10 + ["too-many-attempts"]
        assert [tried("guess", "10.0.0.1") for _ in refusals] == refusals
        assert tried(PASSWORD, "10.0.0.9") == bo
        assert [tried("guess", "10.0.0.2") for _ in refusals] == refusals
        for mark in "", "é.é", sign_ins.mark(eve):
            assert tried(PASSWORD, "10.0.0.9", mark) == "too-many-attempts"
        assert tried(PASSWORD, "10.0.0.1", mark := sign_ins.mark(bo)) == bo
        assert [tried("guess", "10.0.0.9", mark) for _ in refusals] == refusals
        roll.redeem(roll.reset(bo).token, bo, PASSWORD)
        assert tried(PASSWORD, "10.0.0.1", mark) == bo


@pytest.mark.on_both
def test_limits_hold_for_guesses_made_at_once_and_everything_expires(location):
    with closing(Store(location)) as store:

        def is_tried(_number):
            try:
                with attempts.attempt(store.credentials, attempts.for_name("10.0.0.1", "Nobody")):
                    raise LookupError
            except (LookupError, AccountError) as error:
                return isinstance(error, LookupError)

        with ThreadPoolExecutor(4) as pool:
            tried = sum(pool.map(is_tried, range(12)))
        assert tried + sum(map(is_tried, range(12))) == attempts.MOST_FROM_ONE_GUESSER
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
