"""Only for scrapyd-deploy, whose egg also carries the rules. pyproject.toml has the rest."""

import sys
from pathlib import Path
from shutil import copytree, ignore_patterns

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildWithRules(build_py):
    def run(self):
        super().run()
        if "bdist_egg" in sys.argv and Path("rules").is_dir():
            copytree(
                "rules", Path(self.build_lib, "webmine", "_rules"), ignore=ignore_patterns(".*"), dirs_exist_ok=True
            )


setup(cmdclass={"build_py": BuildWithRules})
