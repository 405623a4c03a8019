"""The full-text index of each database, behind one interface. Each holds a row of terms for each entry."""

from abc import ABC, abstractmethod
from bisect import bisect
from collections import Counter
from itertools import accumulate

from sqlalchemy import BigInteger, Connection, column, table, text

TABLE = "webmine_search"
RANKED = 5000  # Of a common word's matches only so many are ranked, so that no search takes long.
_TSVECTOR_BYTES = 1_000_000  # PostgreSQL refuses more
_POSITIONS = [",".join(map(str, range(1, count + 1))) for count in range(9)]


class Engine(ABC):
    """A term that ends in * is a prefix."""

    key, stored = "id", ":terms"
    definition: tuple[str, ...]
    ranking: str

    def create(self, connection: Connection) -> None:
        for statement in self.definition:
            connection.exec_driver_sql(statement)

    def add(self, connection: Connection, entries: dict[int, list[str]]) -> None:
        rows = [{"id": key, "terms": self.document(terms)} for key, terms in entries.items()]
        connection.execute(text(f"INSERT INTO {TABLE} ({self.key}, terms) VALUES (:id, {self.stored})"), rows)

    def remove(self, connection: Connection, entries: list[int]) -> None:
        key = column(self.key, BigInteger)
        connection.execute(table(TABLE, key).delete().where(key.in_(entries)))

    def best(self, connection: Connection, terms: list[str], joints: list[list[str]], limit: int) -> list[int]:
        """The entries that have all the terms, the best first.

        A phrase's entries also have one of each list of `joints`. An index that keeps order can use that.
        """
        given = {"ranked": RANKED, "most": limit} | self.query(terms, joints)
        return list(connection.scalars(text(self.ranking), given))

    @abstractmethod
    def document(self, terms: list[str]) -> str: ...

    @abstractmethod
    def query(self, terms: list[str], joints: list[list[str]]) -> dict[str, str]:
        """The parameters of `ranking`."""


class _Sqlite(Engine):
    key = "rowid"
    definition = (f"CREATE VIRTUAL TABLE {TABLE} USING fts5(terms, tokenize = ascii)",)
    ranking = (
        f"SELECT id FROM (SELECT rowid AS id, bm25({TABLE}) AS score FROM {TABLE} WHERE {TABLE} MATCH :query "
        "ORDER BY rowid DESC LIMIT :ranked) ORDER BY score, id LIMIT :most"
    )

    def document(self, terms: list[str]) -> str:
        return " ".join(terms)

    def query(self, terms: list[str], joints: list[list[str]]) -> dict[str, str]:
        either = (f"({' OR '.join(map(self._quoted, each))})" for each in joints)
        return {"query": " AND ".join([*map(self._quoted, terms), *either])}

    def _quoted(self, term: str) -> str:
        return f'"{term[:-1]}"*' if term.endswith("*") else f'"{term}"'


class _Postgresql(Engine):
    """A term's positions only count it. For a conjunction ts_rank would weigh their distances, so it ranks by :any."""

    stored = "CAST(:terms AS TSVECTOR)"
    definition = (
        f"CREATE TABLE {TABLE} (id BIGINT PRIMARY KEY, terms TSVECTOR)",
        f"CREATE INDEX {TABLE}_terms ON {TABLE} USING GIN (terms)",
    )
    ranking = (
        f"SELECT id FROM (SELECT * FROM {TABLE} WHERE terms @@ CAST(:query AS TSQUERY) LIMIT :ranked) AS found "
        "ORDER BY ts_rank(terms, CAST(:any AS TSQUERY), 1) DESC, id LIMIT :most"
    )

    def document(self, terms: list[str]) -> str:
        counts = list(Counter(terms).items())
        if len(counts) > _TSVECTOR_BYTES // 200:
            sizes = accumulate(len(term.encode()) + 3 + 2 * min(count, 8) for term, count in counts)
            del counts[bisect(list(sizes), _TSVECTOR_BYTES) :]
        return " ".join(f"'{term}':{_POSITIONS[min(count, 8)]}" for term, count in counts)

    def query(self, terms: list[str], joints: list[list[str]]) -> dict[str, str]:
        quoted = [f"'{term[:-1]}':*" if term.endswith("*") else f"'{term}'" for term in terms]
        return {"query": " & ".join(quoted), "any": " | ".join(quoted)}


class _Mysql(Engine):
    """Padding keeps a term clear of MySQL's least length and its stop words."""

    _MATCH = "MATCH (terms) AGAINST (:query IN BOOLEAN MODE)"
    definition = (
        f"CREATE TABLE IF NOT EXISTS {TABLE} (id BIGINT PRIMARY KEY, terms LONGTEXT, FULLTEXT (terms)) "
        "CHARSET utf8mb4 COLLATE utf8mb4_bin",
    )
    ranking = f"SELECT id FROM {TABLE} WHERE {_MATCH} ORDER BY {_MATCH} DESC LIMIT :most"

    def document(self, terms: list[str]) -> str:
        return "__ ".join(terms) + "__"

    def query(self, terms: list[str], joints: list[list[str]]) -> dict[str, str]:
        return {"query": " ".join(f"+{term}" if term.endswith("*") else f"+{term}__" for term in terms)}


_ENGINES = {"sqlite": _Sqlite(), "postgresql": _Postgresql(), "mysql": _Mysql()}


def engine_of(connection: Connection) -> Engine:
    return _ENGINES[connection.dialect.name]
