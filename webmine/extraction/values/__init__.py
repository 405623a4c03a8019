"""Typed values: from the text that a page shows to the columns of a SQL view."""

from webmine.extraction.values.fields import ColumnType, Context, FieldType, Value, columns, typed
from webmine.extraction.values.inference import infer_type

__all__ = ["ColumnType", "Context", "FieldType", "Value", "columns", "infer_type", "typed"]
