import os
import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.store.warm import WarmProject
from tests.web.helpers import Api
from webmine.web.app import create_app
from webmine.web.bench import Bench
from webmine.workspace import Workspace

OFFLINE = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
PATIENCE = 60_000


@pytest.fixture
def project(tmp_path):
    return WarmProject(tmp_path)


@pytest.fixture(scope="module")
def browser():
    """For one module only, since Playwright's event loop stands in the way of others."""
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no chromium on PATH")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as driver, closing(driver.chromium.launch(executable_path=path, args=OFFLINE)) as launched:
        yield launched


@pytest.fixture
def workbench(project, browser):
    """Starts `webmine ui` in the project, and gives a tab that shows it. An error in its scripts fails the test."""
    opened, errors = [], []

    def start(place="", locale="en-US"):
        server = project.start("ui", "--port", 0, "--no-browser", stderr=None)
        tab = browser.new_page(locale=locale, viewport={"width": 1360, "height": 900})
        opened.append((server, tab))
        tab.set_default_timeout(PATIENCE)
        tab.on("pageerror", lambda error: errors.append(error))
        tab.goto(server.stdout.readline().split()[-1] + place)
        return tab

    yield start
    for server, tab in opened:
        tab.close()
        server.terminate()
        server.communicate(timeout=60)
        assert server.returncode == 0 or os.name == "nt"
    assert not errors


@pytest.fixture(scope="session")
def crawled_demo(tmp_path_factory):
    project = WarmProject(tmp_path_factory.mktemp("demo"))
    project.run("crawl", "site", "-a", "mirror=false")
    return project.data


@pytest.fixture
def demo(project, crawled_demo):
    shutil.copytree(crawled_demo, project.data)
    return project


@pytest.fixture
def api(project, monkeypatch):
    """The app in this process, with no browser."""
    monkeypatch.setenv("PYTHONPATH", project.env["PYTHONPATH"])
    workspace = Workspace.at(project.data, project.folder / "rules", project.env.get("WEBMINE_DATABASE"))
    with closing(Bench(workspace)) as bench:
        yield Api(create_app(bench).test_client(), bench)
