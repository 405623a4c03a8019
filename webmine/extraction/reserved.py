"""Words that cannot stand unquoted in a query, or that would silently mean something else there."""

# All that SQLite or PostgreSQL reserve, and those of MySQL that are part of its everyday syntax. MySQL also reserves
# nouns that make good field names (rank, condition, release), so those are left to its users to quote.
RESERVED = frozenset(
    """
    add all alter analyse analyze and any array as asc asymmetric authorization autoincrement between binary both by
    case cast check collate collation column commit concurrently constraint create cross current_catalog current_date
    current_role current_schema current_time current_timestamp current_user default deferrable delete desc distinct
    do drop else end escape except exists false fetch for foreign freeze from full grant group having ilike in index
    initially inner insert intersect into is isnull join key lateral leading left like limit localtime
    localtimestamp natural not nothing notnull null offset on only or order outer overlaps placing primary raise
    references returning right select session_user set similar some symmetric system_user table tablesample then to
    trailing transaction true union unique update user using values variadic verbose when where window with
    """.split()
)
