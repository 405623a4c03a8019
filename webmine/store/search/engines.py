"""The full-text index of each database, behind one interface. Each holds a row of terms for each entry."""

from bisect import bisect
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from sqlalchemy import BigInteger, Column, Connection, MetaData, Table, Text, text

TABLE = "webmine_search"
RANKED = 5000  # Of a common word's matches only so many are ranked, so that no search takes long.
_TSVECTOR_BYTES = 1_000_000  # PostgreSQL refuses more


@dataclass(frozen=True)
class Engine:
    key: str = "id"
    definition: tuple[str, ...] = ()
    stored: str = ":terms"
    ranking: str = ""

    @property
    def table(self) -> Table:
        return Table(TABLE, MetaData(), Column(self.key, BigInteger, key="id"), Column("terms", Text))

    def create(self, connection: Connection) -> None:
        for statement in self.definition:
            connection.exec_driver_sql(statement)

    def add(self, connection: Connection, entries: dict[int, list[str]]) -> None:
        rows = [{"id": key, "terms": self.document(terms)} for key, terms in entries.items()]
        connection.execute(text(f"INSERT INTO {TABLE} ({self.key}, terms) VALUES (:id, {self.stored})"), rows)

    def best(self, connection: Connection, terms: list[str], limit: int) -> list[int]:
        """The entries that have all the terms, the best first."""
        given: dict[str, Any] = {"query": self.query(terms), "ranked": RANKED, "most": limit}
        return list(connection.scalars(text(self.ranking), given))

    def document(self, terms: list[str]) -> str:
        return " ".join(terms)

    def query(self, terms: list[str]) -> str:
        return " ".join(f'"{term[:-1]}"*' if term.endswith("*") else f'"{term}"' for term in terms)


class _Postgresql(Engine):
    def document(self, terms: list[str]) -> str:
        counts = list(Counter(terms).items())
        if len(counts) > _TSVECTOR_BYTES // 200:
            sizes = accumulate(len(term.encode()) + 3 + 2 * min(count, 8) for term, count in counts)
            del counts[bisect(list(sizes), _TSVECTOR_BYTES) :]
        return " ".join(f"'{term}':{_POSITIONS[min(count, 8)]}" for term, count in counts)

    def query(self, terms: list[str]) -> str:
        return " & ".join(f"'{term[:-1]}':*" if term.endswith("*") else f"'{term}'" for term in terms)

    def best(self, connection: Connection, terms: list[str], limit: int) -> list[int]:
        # For a conjunction, ts_rank would weigh the terms' distances, which our positions do not hold.
        query = self.query(terms)
        given = {"query": query, "any": query.replace("&", "|"), "ranked": RANKED, "most": limit}
        return list(connection.scalars(text(self.ranking), given))


class _Mysql(Engine):
    """Padding keeps a term clear of MySQL's least length and its stop words."""

    def document(self, terms: list[str]) -> str:
        return "__ ".join(terms) + "__"

    def query(self, terms: list[str]) -> str:
        return " ".join(f"+{term}" if term.endswith("*") else f"+{term}__" for term in terms)


_POSITIONS = [",".join(map(str, range(1, count + 1))) for count in range(9)]
_MATCH = "MATCH (terms) AGAINST (:query IN BOOLEAN MODE)"
_ENGINES = {
    "sqlite": Engine(
        key="rowid",
        definition=(f"CREATE VIRTUAL TABLE {TABLE} USING fts5(terms, tokenize = ascii)",),
        ranking=f"SELECT id FROM (SELECT rowid AS id, bm25({TABLE}) AS score FROM {TABLE} WHERE {TABLE} MATCH :query "
        "ORDER BY rowid DESC LIMIT :ranked) ORDER BY score, id LIMIT :most",
    ),
    "postgresql": _Postgresql(
        definition=(
            f"CREATE TABLE {TABLE} (id BIGINT PRIMARY KEY, terms TSVECTOR)",
            f"CREATE INDEX {TABLE}_terms ON {TABLE} USING GIN (terms)",
        ),
        stored="CAST(:terms AS TSVECTOR)",
        ranking=f"SELECT id FROM (SELECT * FROM {TABLE} WHERE terms @@ CAST(:query AS TSQUERY) LIMIT :ranked) AS found "
        "ORDER BY ts_rank(terms, CAST(:any AS TSQUERY), 1) DESC, id LIMIT :most",
    ),
    "mysql": _Mysql(
        definition=(
            f"CREATE TABLE IF NOT EXISTS {TABLE} (id BIGINT PRIMARY KEY, terms LONGTEXT, FULLTEXT (terms)) "
            "CHARSET utf8mb4 COLLATE utf8mb4_bin",
        ),
        ranking=f"SELECT id FROM {TABLE} WHERE {_MATCH} ORDER BY {_MATCH} DESC LIMIT :most",
    ),
}


def engine_of(connection: Connection) -> Engine:
    return _ENGINES[connection.dialect.name]
