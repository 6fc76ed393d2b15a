"""Answers and further ratings."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    with op.batch_alter_table("ledger", schema=None) as batch_op:
        batch_op.add_column(sa.Column("answers", sa.Text(), server_default="", nullable=False))
        batch_op.add_column(sa.Column("rating_name", sa.Text(), nullable=True))
