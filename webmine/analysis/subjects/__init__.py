"""What the pages are about: `clusters`, and `classes` learned from a site's `categories` or a user's `labels`.

`partition` and `classifier` hold the methods. They alone need scikit-learn, which is slow to import, so they load late.
"""
