"""Serve a folder on loopback with nginx."""

import getpass
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

CONFIG = """daemon off; user {user}; pid {scratch}/pid; error_log {scratch}/errors; events {{}}
http {{
  types {{ text/html html; text/css css; image/png png; application/javascript js; }}
  default_type application/octet-stream; access_log off; keepalive_requests 1000000;
  server {{ listen 127.0.0.1:{port}; root "{root}"; }}
}}"""


@contextmanager
def served(root):
    """Gives the URL of the folder."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as scratch:
        config = Path(scratch, "nginx.conf")
        config.write_text(CONFIG.format(user=getpass.getuser(), scratch=scratch, port=port, root=Path(root).resolve()))
        with subprocess.Popen(["nginx", "-c", config, "-e", f"{scratch}/errors"]) as server:
            time.sleep(0.5)
            try:
                yield f"http://127.0.0.1:{port}/"
            finally:
                server.terminate()
