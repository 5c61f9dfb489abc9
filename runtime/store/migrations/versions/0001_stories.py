"""Users and their personas, worlds with their media, and stories with all that they hold."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _id() -> sa.Column[str]:
    return sa.Column("id", sa.String(36), primary_key=True)


def _link(name: str, table: str, **options: bool) -> sa.Column[str]:
    return sa.Column(name, sa.String(36), sa.ForeignKey(f"{table}.id"), nullable=False, **options)  # type: ignore[arg-type]


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]


def _accounts() -> None:
    users = op.create_table(
        "users",
        _id(),
        *_texts("name", "role"),
        sa.Column("login", sa.Text, index=True, unique=True),
        sa.Column("password", sa.Text),
    )
    owner = dict.fromkeys(("name", "role", "login"), "owner")
    op.bulk_insert(users, [{"id": "00000000-0000-4000-8000-000000000001", **owner}])
    op.create_table(
        "sign_ins",
        _id(),
        _link("owner", "users", index=True),
        sa.Column("digest", sa.String(64), nullable=False, index=True, unique=True),
        sa.Column("expires_at", sa.Float, nullable=False),
    )
    op.create_table(
        "links",
        sa.Column("digest", sa.String(64), primary_key=True),
        _link("owner", "users", index=True),
        sa.Column("expires_at", sa.Float, nullable=False),
    )
    op.create_table(
        "attempts",
        _id(),
        sa.Column("digest", sa.String(64), primary_key=True, index=True),
        sa.Column("made_at", sa.Float, nullable=False, index=True),
    )


def _sharing() -> None:
    op.create_table("settings", sa.Column("name", sa.Text, primary_key=True), *_texts("value"))
    op.create_table(
        "allowances", _link("owner", "users", primary_key=True), sa.Column("tokens", sa.Integer)
    )
    op.create_table(
        "token_use",
        _link("owner", "users", primary_key=True),
        sa.Column("month", sa.Text, primary_key=True),
        sa.Column("tokens", sa.Integer, nullable=False),
    )
    op.create_table(
        "publications",
        _id(),
        _link("owner", "users", index=True),
        *_texts("source", "name", "card"),
        sa.Column("world", sa.String(36), sa.ForeignKey("worlds.id")),
        sa.Column("published_at", sa.Float, nullable=False),
    )


def upgrade() -> None:
    _accounts()
    op.create_table(
        "worlds",
        _id(),
        _link("owner", "users"),
        sa.Column("digest", sa.String(64), nullable=False, index=True),
        *_texts("name", "body"),
    )
    _sharing()
    op.create_table(
        "files",
        sa.Column("digest", sa.String(64), primary_key=True),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "media",
        _link("world", "worlds", primary_key=True),
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column(
            "digest", sa.String(64), sa.ForeignKey("files.digest"), nullable=False, index=True
        ),
    )
    op.create_table(
        "stories",
        _id(),
        _link("owner", "users", index=True),
        _link("world", "worlds", index=True),
        *_texts("source", "setup", "excerpt", "title"),
        sa.Column("head", sa.String(36), nullable=False),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("ended", sa.Boolean, nullable=False),
        sa.Column("played_at", sa.Float, nullable=False),
        sa.Column("deleted_at", sa.Float),
    )
    op.create_table(
        "steps",
        _id(),
        _link("story", "stories", index=True),
        _link("world", "worlds", index=True),
        sa.Column("parent", sa.String(36), sa.ForeignKey("steps.id", deferrable=True), index=True),
        sa.Column("family", sa.String(36), nullable=False, index=True),
        sa.Column("variant", sa.Integer, nullable=False),
        sa.Column("made_at", sa.Float, nullable=False),
        *_texts("body"),
    )
    op.create_table(
        "inputs",
        _link("story", "stories", primary_key=True),
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("pending", sa.Integer, index=True),
        sa.Column("due_at", sa.Float),
        *_texts("body"),
    )
    op.create_table("rooms", _link("story", "stories", primary_key=True), *_texts("floor"))
    op.create_table(
        "seats",
        _link("story", "stories", primary_key=True),
        _link("member", "users", primary_key=True, index=True),
        *_texts("place", "name", "description"),
        sa.Column("joined_at", sa.Float, nullable=False),
    )
    op.create_table(
        "room_links",
        _link("story", "stories", primary_key=True),
        sa.Column("place", sa.String(16), primary_key=True),
        sa.Column("token", sa.String(64), nullable=False, index=True),
    )
    op.create_table(
        "checkpoints",
        _link("story", "stories", primary_key=True),
        sa.Column("id", sa.String(64), primary_key=True),
        _link("step", "steps", index=True),
        *_texts("name"),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("made_at", sa.Float, nullable=False),
    )
    op.create_table(
        "annotations",
        _link("story", "stories", primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        _link("step", "steps", index=True),
        *_texts("body"),
    )
    op.create_table(
        "pictures",
        _link("story", "stories", primary_key=True),
        sa.Column("id", sa.String(36), primary_key=True),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "vectors",
        _link("story", "stories", primary_key=True),
        sa.Column("digest", sa.String(64), primary_key=True),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "calls",
        _id(),
        _link("story", "stories", index=True),
        *_texts("model"),
        sa.Column("prompt_tokens", sa.Integer, nullable=False),
        sa.Column("cached_tokens", sa.Integer),
        sa.Column("reply_tokens", sa.Integer, nullable=False),
        sa.Column("seconds", sa.Float, nullable=False),
        sa.Column("estimated", sa.Boolean, nullable=False),
        sa.Column("made_at", sa.Float, nullable=False),
    )
    op.create_table(
        "works",
        _id(),
        _link("owner", "users", index=True),
        *_texts("kind", "name", "head"),
        sa.Column("made_at", sa.Float, nullable=False),
        sa.Column("changed_at", sa.Float, nullable=False),
    )
    op.create_table(
        "work_records",
        _link("work", "works", primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        *_texts("kind", "filed", "body"),
        sa.Index("ix_work_records_filed", "work", "kind", "filed", "number"),
    )
    op.create_table(
        "jobs",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("running", sa.Boolean, nullable=False, index=True),
        sa.Column("handovers", sa.Integer, nullable=False),
        *_texts("task", "news"),
    )
    op.create_table(
        "personas",
        _link("owner", "users", primary_key=True),
        _id(),
        *_texts("name", "description"),
        sa.Column("is_default", sa.Boolean, nullable=False),
        sa.Column("made_at", sa.Float, nullable=False),
    )
