"""The tables as they are today. A change here needs a migration, and a test holds that."""

from sqlalchemy import (
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
)

REVISION = "0001"

metadata = MetaData()


def _id() -> Column[str]:
    return Column("id", String(36), primary_key=True)


def _link(name: str, table: str, *, primary: bool = False, index: bool = False) -> Column[str]:
    key = ForeignKey(f"{table}.id")
    return Column(name, String(36), key, nullable=False, primary_key=primary, index=index)


users = Table(
    "users",
    metadata,
    _id(),
    Column("name", Text, nullable=False),
    Column("role", Text, nullable=False),
    # The name as it is compared at sign-in. A guest has none.
    Column("login", Text, index=True, unique=True),
    # An Argon2 hash. Null until a link is redeemed.
    Column("password", Text),
)

# One for each cookie. Here and in `links`, `digest` is the hash of a token that is not kept.
sign_ins = Table(
    "sign_ins",
    metadata,
    _id(),
    _link("owner", "users", index=True),
    Column("digest", String(64), nullable=False, index=True, unique=True),
    Column("expires_at", Float, nullable=False),
)

# An invitation or a reset: it lets its holder set this user's password, once.
links = Table(
    "links",
    metadata,
    Column("digest", String(64), primary_key=True),
    _link("owner", "users", index=True),
    Column("expires_at", Float, nullable=False),
)

# Recent tries at a password or a link, under the hash of the name or address that they count for.
attempts = Table(
    "attempts",
    metadata,
    _id(),
    Column("digest", String(64), primary_key=True, index=True),
    Column("made_at", Float, nullable=False, index=True),
)

# What the owner has chosen for the whole server. Each value is JSON.
settings = Table(
    "settings",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

# Tokens a month; null is unlimited. A member with no row has the server's default.
allowances = Table(
    "allowances",
    metadata,
    _link("owner", "users", primary=True),
    Column("tokens", Integer),
)

token_use = Table(
    "token_use",
    metadata,
    _link("owner", "users", primary=True),
    # As 2031-07, in UTC.
    Column("month", Text, primary_key=True),
    Column("tokens", Integer, nullable=False),
)

# A world as it was when a story began, so that editing or removing its file harms no story.
worlds = Table(
    "worlds",
    metadata,
    _id(),
    _link("owner", "users"),
    Column("digest", String(64), nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("body", Text, nullable=False),
)

# A world in every member's library. `source` is its id on its publisher's own shelf.
publications = Table(
    "publications",
    metadata,
    _id(),
    _link("owner", "users", index=True),
    Column("source", Text, nullable=False),
    # Null once it is withdrawn. The row stays, so that its stories find it if it comes back.
    Column("world", String(36), ForeignKey("worlds.id")),
    Column("name", Text, nullable=False),
    # What the library shows, as JSON, so that listing reads no world.
    Column("card", Text, nullable=False),
    Column("published_at", Float, nullable=False),
)

# Files are kept once by content, however many versions of a world use them.
files = Table(
    "files",
    metadata,
    Column("digest", String(64), primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

media = Table(
    "media",
    metadata,
    _link("world", "worlds", primary=True),
    Column("name", Text, primary_key=True),
    Column("digest", String(64), ForeignKey("files.digest"), nullable=False, index=True),
)

stories = Table(
    "stories",
    metadata,
    _id(),
    _link("owner", "users", index=True),
    _link("world", "worlds", index=True),
    # The name under which the library lists its world.
    Column("source", Text, nullable=False),
    Column("setup", Text, nullable=False),
    Column("head", String(36), nullable=False),
    Column("turn", Integer, nullable=False),
    Column("excerpt", Text, nullable=False),
    Column("ended", Boolean, nullable=False),
    Column("played_at", Float, nullable=False),
    # Empty until the player gives it one.
    Column("title", Text, nullable=False),
    # A deleted story is kept whole until it is purged.
    Column("deleted_at", Float),
)

steps = Table(
    "steps",
    metadata,
    _id(),
    _link("story", "stories", index=True),
    _link("world", "worlds", index=True),
    # Without the index, purging a story reads every step once for each step that goes.
    # It is deferrable so that a backup's steps can be restored in any order.
    Column("parent", String(36), ForeignKey("steps.id", deferrable=True), index=True),
    Column("family", String(36), nullable=False, index=True),
    Column("variant", Integer, nullable=False),
    Column("made_at", Float, nullable=False),
    Column("body", Text, nullable=False),
)

# Every input that was acknowledged. It is pending until a step holds it or it is taken back.
inputs = Table(
    "inputs",
    metadata,
    _link("story", "stories", primary=True),
    Column("id", String(64), primary_key=True),
    # Its place among the pending inputs; null once it is settled.
    Column("pending", Integer, index=True),
    # When it became due an answer. Null while it waits for its room, and after a failed call.
    Column("due_at", Float),
    Column("body", Text, nullable=False),
)

# A story to which its host has invited others.
rooms = Table(
    "rooms",
    metadata,
    _link("story", "stories", primary=True),
    Column("floor", Text, nullable=False),
)

seats = Table(
    "seats",
    metadata,
    _link("story", "stories", primary=True),
    _link("member", "users", primary=True, index=True),
    Column("place", Text, nullable=False),
    # Of the character that they play.
    Column("name", Text, nullable=False),
    Column("description", Text, nullable=False),
    Column("joined_at", Float, nullable=False),
)

# A token is kept as it is, so that the host can copy the link again.
room_links = Table(
    "room_links",
    metadata,
    _link("story", "stories", primary=True),
    Column("place", String(16), primary_key=True),
    Column("token", String(64), nullable=False, index=True),
)

checkpoints = Table(
    "checkpoints",
    metadata,
    _link("story", "stories", primary=True),
    Column("id", String(64), primary_key=True),
    _link("step", "steps", index=True),
    Column("name", Text, nullable=False),
    Column("turn", Integer, nullable=False),
    Column("made_at", Float, nullable=False),
)

# What is noted about a step after the fact: summaries, facts, corrections. Rows are only added.
annotations = Table(
    "annotations",
    metadata,
    _link("story", "stories", primary=True),
    Column("number", Integer, primary_key=True),
    _link("step", "steps", index=True),
    Column("body", Text, nullable=False),
)

# The bytes of each illustration, under its annotation's id.
pictures = Table(
    "pictures",
    metadata,
    _link("story", "stories", primary=True),
    _id(),
    Column("content", LargeBinary, nullable=False),
)

vectors = Table(
    "vectors",
    metadata,
    _link("story", "stories", primary=True),
    Column("digest", String(64), primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

# What each call to a model cost.
calls = Table(
    "calls",
    metadata,
    _id(),
    _link("story", "stories", index=True),
    Column("model", Text, nullable=False),
    Column("prompt_tokens", Integer, nullable=False),
    Column("cached_tokens", Integer),
    Column("reply_tokens", Integer, nullable=False),
    Column("seconds", Float, nullable=False),
    Column("estimated", Boolean, nullable=False),
    Column("made_at", Float, nullable=False),
)

# A draft, build, book or set of notes. `head` is as it stands, and its records are only added to.
works = Table(
    "works",
    metadata,
    _id(),
    _link("owner", "users", index=True),
    Column("kind", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("head", Text, nullable=False),
    Column("made_at", Float, nullable=False),
    Column("changed_at", Float, nullable=False),
)

work_records = Table(
    "work_records",
    metadata,
    _link("work", "works", primary=True),
    Column("number", Integer, primary_key=True),
    Column("kind", Text, nullable=False),
    # What it is filed under, so that a few can be read without the rest. Often empty.
    Column("filed", Text, nullable=False),
    Column("body", Text, nullable=False),
    Index("ix_work_records_filed", "work", "kind", "filed", "number"),
)

# A story copies its persona, so editing or deleting one here changes no story.
personas = Table(
    "personas",
    metadata,
    _link("owner", "users", primary=True),
    _id(),
    Column("name", Text, nullable=False),
    Column("description", Text, nullable=False),
    Column("is_default", Boolean, nullable=False),
    Column("made_at", Float, nullable=False),
)

# Only where several processes share the database. `board.py` explains the columns.
jobs = Table(
    "jobs",
    metadata,
    Column("key", Text, primary_key=True),
    Column("running", Boolean, nullable=False, index=True),
    Column("task", Text, nullable=False),
    Column("handovers", Integer, nullable=False),
    Column("news", Text, nullable=False),
)
