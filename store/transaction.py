"""What the server hands back to the store's functions, so that it need not name SQLAlchemy."""

from sqlalchemy import Connection

Transaction = Connection
