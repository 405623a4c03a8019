"""The report: findings in plain sentences, and one HTML file with no scripts and no links to load."""

from webmine.analysis.report.page import render
from webmine.analysis.report.prose import sentences

__all__ = ["render", "sentences"]
