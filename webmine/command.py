"""What all webmine commands share."""

import os
import sys
from abc import abstractmethod
from argparse import ArgumentParser, HelpFormatter, Namespace
from io import TextIOWrapper
from typing import Any, ClassVar

from scrapy.commands import ScrapyCommand

from webmine.console import complain
from webmine.errors import InputError, WebmineError
from webmine.workspace import Workspace


class WebmineCommand(ScrapyCommand):
    requires_crawler_process = False
    default_settings: ClassVar[dict[str, Any]] = {"LOG_ENABLED": False}
    prints_data = True

    @property
    def workspace(self) -> Workspace:
        assert self.settings is not None
        return Workspace.from_settings(self.settings)

    def add_options(self, parser: ArgumentParser) -> None:
        parser.formatter_class = HelpFormatter  # Scrapy's takes any line that ends in a colon for a heading
        parser.usage = parser.usage and parser.usage.replace("scrapy", "webmine", 1)
        super().add_options(parser)
        if self.prints_data:
            parser.add_argument("--json", action="store_true", help="print JSON")

    def run(self, args: list[str], opts: Namespace) -> None:
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            if unknown := [arg for arg in args if arg.startswith("--") and " " not in arg]:
                raise InputError(f"Unknown option {unknown[0]}. Add --help to see the options.")
            self.execute(args, opts)
            sys.stdout.flush()
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except (WebmineError, OSError) as error:
            complain(error)
            self.exitcode = 2 if isinstance(error, InputError) else 1

    @abstractmethod
    def execute(self, args: list[str], opts: Namespace) -> None:
        """Do the work. Set `self.exitcode` to fail with no further message."""

    def usage_error(self) -> InputError:
        return InputError(f"Usage: webmine {type(self).__module__.rpartition('.')[2]} {self.syntax()}")
