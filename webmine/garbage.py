"""Spend less time on garbage collection."""

import gc


def collect_rarely() -> None:
    """Imports and pages make many objects and few cycles. By default, searching them takes a tenth of start-up."""
    gc.set_threshold(50_000, 20, 100)
