"""The six item pipelines. Each passes on, untouched, any item that is not a PageItem."""

from webmine.pipelines.export import ExportXml
from webmine.pipelines.mining import Extract, Summarize, Tidy, Traverse
from webmine.pipelines.store import Store

__all__ = ["ExportXml", "Extract", "Store", "Summarize", "Tidy", "Traverse"]
