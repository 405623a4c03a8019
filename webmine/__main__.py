"""The `webmine` command: `scrapy`, with our settings, in any folder."""

import os


def main() -> None:
    os.environ.setdefault("SCRAPY_SETTINGS_MODULE", "webmine.settings")
    from scrapy.cmdline import execute

    execute()


if __name__ == "__main__":
    main()
