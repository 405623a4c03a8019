"""Text PDFs, which know only letters and strokes.

The `reader` goes through the pages with PDFium. `shapes` gives a page's letters and rules, `frames` finds the tables
that the rules draw, and `flow` puts paragraphs and tables together again, across pages too.
"""
