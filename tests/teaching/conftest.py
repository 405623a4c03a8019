import pytest

from webmine.demo.site import build
from webmine.teaching.material import Material
from webmine.workspace import Workspace


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    """A working folder with the demo's Chinese pages saved in zh/, and no crawl."""
    (tmp_path / "zh").mkdir()
    for path, resource in build().items():
        if path.startswith("/zh/"):
            (tmp_path / path[1:]).write_bytes(resource.body)
    monkeypatch.chdir(tmp_path)
    return Workspace.at("data", "rules")


@pytest.fixture
def material(workspace):
    return Material(workspace, "board")
