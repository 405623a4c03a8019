"""The egg that scrapyd runs us from. It stays zipped, and is last on the path."""

import os
import sys
import zipfile


def deployed() -> zipfile.Path | None:
    """The package's folder in the egg, under scrapyd."""
    eggs = (entry for entry in sys.path if "SCRAPY_PROJECT" in os.environ and entry.endswith(".egg"))
    packages = (zipfile.Path(egg, "webmine/") for egg in eggs if zipfile.is_zipfile(egg))
    return next((package for package in packages if (package / "settings.py").exists()), None)
