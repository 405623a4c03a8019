"""The `webmine` command: `scrapy`, with our settings, in any folder."""

import os

from webmine.garbage import collect_rarely


def main() -> None:
    collect_rarely()
    os.environ.setdefault("SCRAPY_SETTINGS_MODULE", "webmine.settings")
    from scrapy.cmdline import execute

    execute()


if __name__ == "__main__":
    main()
