"""The database: its schema, migrations, writing and queries. No other package writes SQL."""

from sqlalchemy import Connection

__all__ = ["Connection"]
