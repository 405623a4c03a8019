"""The database: its schema, migrations, writing and queries. No other package writes SQL."""
