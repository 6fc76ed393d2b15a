"""Unplayed rooms."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    with op.batch_alter_table("rooms", schema=None) as batch_op:
        batch_op.add_column(sa.Column("unplayed_by", sa.Integer(), nullable=True))
        batch_op.create_index(batch_op.f("ix_rooms_unplayed_by"), ["unplayed_by"], unique=False)

    # A deleted player's keys would have led a new player with their number to their rooms.
    op.execute(
        """UPDATE rooms SET key = NULL
        WHERE (key LIKE 'once:%' OR key LIKE 'player:%') AND NOT EXISTS (
            SELECT 1 FROM seats WHERE seats.room = rooms.id AND (
                key LIKE 'once:' || account || ':%' OR key LIKE 'player:' || account || ':%'
            )
        )"""
    )
