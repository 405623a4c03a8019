"""Scrapy settings. Our own, which start with WEBMINE_, are read in `workspace.py`."""

from scrapy.settings import default_settings

BOT_NAME = "webmine"
SPIDER_MODULES = ["webmine.spiders"]
COMMANDS_MODULE = "webmine.commands"

ITEM_PIPELINES = {
    "webmine.pipelines.Tidy": 100,
    "webmine.pipelines.Traverse": 200,
    "webmine.pipelines.Extract": 300,
    "webmine.pipelines.Summarize": 400,
    "webmine.pipelines.Store": 500,
    "webmine.pipelines.ExportXml": 600,
}

# Scrapy would read local files for a link, run code for any local user, and trust any certificate.
DOWNLOAD_HANDLERS = dict.fromkeys(("data", "file", "ftp", "s3"))
TELNETCONSOLE_ENABLED = False
REMOTE_CONTROL_ENABLED = False
DOWNLOAD_VERIFY_CERTIFICATES = True
ROBOTSTXT_OBEY = True
# Switched off in EXTENSIONS, those two would still be imported, with a whole web server, at every start.
EXTENSIONS_BASE = {
    path: order
    for path, order in default_settings.EXTENSIONS_BASE.items()
    if not path.endswith((".TelnetConsole", ".RemoteControl"))
}

FEED_EXPORT_ENCODING = "utf-8"
LOG_LEVEL = "INFO"
LOG_LEVELS = {"scrapy": "WARNING"}
LOG_FORMAT = "%(asctime)s %(levelname)s %(message)s"
LOG_VERSIONS: list[str] = []
