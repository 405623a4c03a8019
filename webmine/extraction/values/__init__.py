"""Typed values: from the text that a page shows to the columns of a SQL view.

`fields` gives each type's columns and fills them, with `numbers`, `dates` (and `relative` ones), and `money` (with its
`currencies`). `inference` guesses a field's type. Where a text could mean two things, every reader gives None.
"""

from webmine.extraction.values.fields import ColumnType, Context, FieldType, Value, columns, typed
from webmine.extraction.values.inference import infer_type

__all__ = ["ColumnType", "Context", "FieldType", "Value", "columns", "infer_type", "typed"]
