"""Groups."""

import unicodedata

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "groups",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("name_key", sa.Text(), nullable=False),
        sa.Column("archived_at", sa.BigInteger(), nullable=True),
        sa.Column("chat", sa.Boolean(), nullable=True),
        sa.Column("games", sa.JSON(), nullable=False),
        sa.Column("files", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_groups")),
        sa.UniqueConstraint("name_key", name=op.f("uq_groups_name_key")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "memberships",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("account", sa.Integer(), nullable=False),
        sa.Column("group_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account"],
            ["accounts.number"],
            name=op.f("fk_memberships_account"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["group_id"], ["groups.id"], name=op.f("fk_memberships_group_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_memberships")),
        sa.UniqueConstraint("account", "group_id", name=op.f("uq_memberships_account_group_id")),
    )
    with op.batch_alter_table("memberships", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_memberships_group_id"), ["group_id"], unique=False)

    _carry_groups_over()


def _carry_groups_over() -> None:
    connection = op.get_bind()
    grouped = "SELECT number, group_name FROM accounts WHERE group_name <> '' ORDER BY number"
    new_group = "INSERT INTO groups (id, name, name_key, games, files) VALUES (?, ?, ?, '{}', '{}')"
    new_member = "INSERT INTO memberships (account, group_id) VALUES (?, ?)"
    ids: dict[str, int] = {}
    for number, name in connection.exec_driver_sql(grouped).all():
        key = unicodedata.normalize("NFKC", " ".join(name.split())).casefold()
        if key not in ids:
            ids[key] = len(ids) + 1
            connection.exec_driver_sql(new_group, (ids[key], name, key))
        connection.exec_driver_sql(new_member, (number, ids[key]))
