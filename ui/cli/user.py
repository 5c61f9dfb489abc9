"""`taleloom user`. It works on the database, so a server may be running or not."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...runtime.library import installed_worlds
from ...runtime.paths import address_file, data_folder, member_folder
from .options import Database, DataDir
from .serve import DEFAULT_PORT

if TYPE_CHECKING:
    from ...runtime.accounts import Link, Roll
    from ...runtime.store import Store

app = typer.Typer(help="Invite, reset and remove those who sign in.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(help="What they sign in as.")]
FromStdin = Annotated[
    bool,
    typer.Option("--password-stdin", help="Read a password from standard input; print no link."),
]


@app.command()
def add(
    name: Name, from_stdin: FromStdin = False, database: Database = None, data_dir: DataDir = None
) -> None:
    """Invite someone: prints a link at which they choose a password."""
    with _opened(database, data_dir) as (_, roll):
        password = _password() if from_stdin else None
        _hand_over(roll, roll.invite(name), password, data_dir)


@app.command()
def reset(
    name: Name, from_stdin: FromStdin = False, database: Database = None, data_dir: DataDir = None
) -> None:
    """End someone's password and sign-ins, and print a link for a new password."""
    with _opened(database, data_dir) as (_, roll):
        password = _password() if from_stdin else None
        _hand_over(roll, roll.reset(roll.named(name)), password, data_dir)


@app.command()
def remove(
    name: Name,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    database: Database = None,
    data_dir: DataDir = None,
) -> None:
    """Erase someone's account, with all their stories and work."""
    from ...runtime.accounts.roll import require_member

    folder = data_folder(data_dir)
    with _opened(database, data_dir) as (store, roll):
        require_member(user := roll.named(name))
        held, own = store.users.holdings(user.id), member_folder(folder, user.id)
        print(f"This erases {user.name}'s account for ever, with:")
        print(f"  stories: {held.stories}")
        print(f"  drafts, builds, books and notes: {held.works}")
        print(f"  personas: {held.personas}")
        print(f"  worlds: {len(installed_worlds(own))}, in {own}")
        if not (yes or typer.confirm("Erase it all?")):
            sys.exit("Nothing was erased.")
        roll.remove(user, folder)
        print(f"{user.name} is removed.")


@app.command()
def allow(
    name: Name,
    tokens: Annotated[str, typer.Argument(help="Tokens a month, or `unlimited`.")],
    database: Database = None,
    data_dir: DataDir = None,
) -> None:
    """Set how many tokens someone may use in a month."""
    from ...runtime.allowances import MOST_TOKENS, this_month

    digits = tokens.replace(",", "").replace("_", "")
    number = int(digits) if digits.isdecimal() and len(digits) < 20 else None
    if tokens != "unlimited" and (number is None or number > MOST_TOKENS):
        sys.exit(f"The allowance must be a whole number up to {MOST_TOKENS:,}, or `unlimited`.")
    with _opened(database, data_dir) as (store, roll):
        roll.allow(user := roll.named(name), number)
        used = store.allowances.balance(user.id, this_month()).used
    allowed = "any number of" if number is None else f"{number:,}"
    print(f"{user.name} may use {allowed} tokens a month, and has used {used:,} this month.")


@app.command("list")
def list_users(database: Database = None, data_dir: DataDir = None) -> None:
    """List the owner and the members."""
    with _opened(database, data_dir) as (store, _):
        for user, has_password in store.users.all():
            print(f"{user.role:<7} {user.name}" + ("" if has_password else "  (no password yet)"))


@contextmanager
def _opened(database: str | None, data_dir: Path | None) -> "Iterator[tuple[Store, Roll]]":
    from ...runtime.accounts import AccountError, Roll
    from ...runtime.store import Store

    with closing(Store(database or data_folder(data_dir) / "taleloom.db")) as store:
        try:
            yield store, Roll(store)
        except AccountError as error:
            hint = " `taleloom user list` shows who there is." * (error.code == "no-such-user")
            sys.exit(f"{error}{hint}")


def _password() -> str:
    """Checked before anything is changed."""
    from ...runtime.accounts.secrets import checked_password

    return checked_password(sys.stdin.readline().rstrip("\r\n"))


def _hand_over(roll: "Roll", link: "Link", password: str | None, data_dir: Path | None) -> None:
    if password is not None:
        roll.redeem(link.token, link.user, password)
        print(f"{link.user.name} can sign in with that password.")
        return
    try:
        base = address_file(data_folder(data_dir)).read_text(encoding="utf-8").strip()
    except FileNotFoundError:
        base = f"http://127.0.0.1:{DEFAULT_PORT}"
        advice = "No server with a login has run here yet, so put its address in place of"
        print(f"{advice} {base}.", file=sys.stderr)
    until = datetime.fromtimestamp(link.expires_at).astimezone()
    print(f"Give {link.user.name} this link. It works once, until {until:%Y-%m-%d %H:%M}.")
    print(link.url(base))
