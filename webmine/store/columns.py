"""Column types that behave alike on SQLite, PostgreSQL and MySQL."""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

import msgspec
from sqlalchemy import BigInteger, DateTime, Dialect, Integer, LargeBinary, String, Text, TypeDecorator
from sqlalchemy.types import TypeEngine

MYSQL = ("mysql", "mariadb")
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")

Serial = BigInteger().with_variant(Integer, "sqlite")
Name = String(190)
Bytes = LargeBinary(2**32 - 1)


def storable(text: str) -> str:
    """The text without NUL, which PostgreSQL refuses, and lone surrogates, which all refuse."""
    try:
        if "\0" not in text and (text.isascii() or text.encode()):
            return text
    except UnicodeEncodeError:
        pass
    return _UNSTORABLE.sub("\ufffd", text)


class LongText(TypeDecorator[str]):
    impl = Text
    cache_ok = True

    def load_dialect_impl(self, dialect: Dialect) -> TypeEngine[Any]:
        # MySQL's plain TEXT holds only 21,000 Chinese characters.
        return Text(2**32 - 1) if dialect.name in MYSQL else Text()

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and storable(value)


class Time(TypeDecorator[datetime]):
    """Stored as UTC with no offset, since SQLite and MySQL would drop it."""

    impl = DateTime
    cache_ok = True

    def load_dialect_impl(self, dialect: Dialect) -> TypeEngine[Any]:
        if dialect.name not in MYSQL:
            return DateTime()
        from sqlalchemy.dialects.mysql import DATETIME

        return DATETIME(fsp=6)

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)

    # SQLite keeps a time as text. These write and read what SQLAlchemy would, in a third of the time.
    def bind_processor(self, dialect: Dialect) -> Callable[..., Any] | None:
        return _to_text if dialect.name == "sqlite" else super().bind_processor(dialect)

    def result_processor(self, dialect: Dialect, coltype: object) -> Callable[..., Any] | None:
        return _from_text if dialect.name == "sqlite" else super().result_processor(dialect, coltype)


def _to_text(value: datetime | None) -> str | None:
    return value.astimezone(UTC).isoformat(" ", "microseconds").removesuffix("+00:00") if value else None


def _from_text(text: str | None) -> datetime | None:
    return datetime.fromisoformat(f"{text}Z") if text else None


def now() -> datetime:
    return datetime.now(UTC)


def to_json(value: Any) -> str:
    return msgspec.json.encode(value).decode()
