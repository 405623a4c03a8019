"""The rules that fill in a Document, once its main text is chosen.

- What the page says of itself: `metadata`.
- The title: `title` weighs the headings against those `declared`, with `titleparts` and the `stoplist`.
- The date, author and language: `dates`, `byline` and `language`.
- The blocks and subtitles: `assembly`, `media` and `subtitles`.
- An index page's categories: `lists` finds their headings, and `groups` names their links.
- `urls` resolves the links of all these.
"""
