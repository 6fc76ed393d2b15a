"""Sign-ins that are not remembered, and names as they are mistyped."""

import sqlalchemy as sa
from alembic import op

from store.loose_names import loose_key

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column(
        "tokens", sa.Column("remembered", sa.Boolean(), nullable=False, server_default=sa.true())
    )
    op.add_column(
        "tokens", sa.Column("used_at", sa.BigInteger(), nullable=False, server_default="0")
    )
    op.add_column(
        "accounts",
        sa.Column("has_signed_in", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.add_column("accounts", sa.Column("name_loose", sa.Text(), nullable=False, server_default=""))
    op.create_index(op.f("ix_accounts_name_loose"), "accounts", ["name_loose"])

    op.execute(
        "UPDATE accounts SET has_signed_in = TRUE WHERE number IN (SELECT account FROM tokens)"
    )
    connection = op.get_bind()
    names = connection.execute(sa.text("SELECT number, name FROM accounts")).all()
    if names:
        connection.execute(
            sa.text("UPDATE accounts SET name_loose = :loose WHERE number = :number"),
            [{"number": number, "loose": loose_key(name)} for number, name in names],
        )
