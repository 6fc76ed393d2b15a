"""Arenas, series, races for a group, and what an organiser decides."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

_ADDED: dict[str, list[tuple[str, Any, str | None]]] = {
    "tournaments": [
        ("held", sa.Boolean(), "0"),
        ("fixed", sa.JSON(), "[]"),
        ("apart", sa.JSON(), "[]"),
        ("to_replay", sa.JSON(), "[]"),
        ("replays", sa.Integer(), "0"),
        ("elapsed_ms", sa.BigInteger(), "0"),
    ],
    "entrants": [
        ("prizes", sa.Boolean(), "1"),
        ("half_bye", sa.Integer(), None),
        ("place", sa.Integer(), None),
    ],
    "pairings": [("replay", sa.Integer(), "0")],
    "races": [
        ("group_name", sa.Text(), None),
        ("invited", sa.JSON(), None),
        ("labels", sa.JSON(), None),
        ("created_at", sa.BigInteger(), None),
        ("called", sa.Boolean(), "0"),
    ],
}


def upgrade() -> None:
    for table, columns in _ADDED.items():
        for name, kind, default in columns:
            op.add_column(
                table, sa.Column(name, kind, server_default=default, nullable=default is None)
            )

    op.create_table(
        "series",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("best", sa.Integer(), nullable=False),
        sa.Column("points", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_series")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "series_events",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("series", sa.Integer(), nullable=False),
        sa.Column("tournament", sa.Integer(), nullable=True),
        sa.Column("race", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["series"], ["series.id"], name=op.f("fk_series_events_series")),
        sa.ForeignKeyConstraint(
            ["tournament"], ["tournaments.id"], name=op.f("fk_series_events_tournament")
        ),
        sa.ForeignKeyConstraint(["race"], ["races.id"], name=op.f("fk_series_events_race")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_series_events")),
    )
    op.create_index(op.f("ix_series_events_series"), "series_events", ["series"])
