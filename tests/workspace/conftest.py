"""Things to download, all on loopback: a web server that is also a Helm repository, and git."""

import hashlib
import io
import json
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class Web(ThreadingHTTPServer):
    """Serves `files`. One that is a function answers by itself."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files, self.asked, self.authorization, self._charts = {}, [], None, {}

    def chart(self, name, version, files):
        """Publish a chart. A name that starts with `/` is taken as it is, without that."""
        described = f"{{apiVersion: v2, name: {name}, version: {version}}}"
        packed = io.BytesIO()
        with tarfile.open(fileobj=packed, mode="w:gz") as archive:
            for path, text in {"Chart.yaml": described, **files}.items():
                member = tarfile.TarInfo(path[1:] if path[0] == "/" else f"{name}/{path}")
                member.size = len(text)
                archive.addfile(member, io.BytesIO(text.encode()))
        self.files[f"/{name}-{version}.tgz"] = content = packed.getvalue()
        entry = {"apiVersion": "v2", "name": name, "version": version}
        entry |= {"urls": [f"{name}-{version}.tgz"], "digest": hashlib.sha256(content).hexdigest()}
        self._charts.setdefault(name, {})[version] = entry
        entries = {key: list(each.values()) for key, each in self._charts.items()}
        self.files["/index.yaml"] = json.dumps({"apiVersion": "v1", "entries": entries}).encode()
        return content


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        web, path = self.server, self.path.partition("?")[0]
        web.asked.append(path)
        if web.authorization not in (None, self.headers["Authorization"]):
            self.send_error(401)
        elif path not in web.files:
            self.send_error(404)
        elif callable(content := web.files[path]):
            content(self)
        else:
            self.send_response(200)
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_):
        pass


@pytest.fixture
def outside(tmp_path_factory):
    """A folder that is no part of the repository under check."""
    return tmp_path_factory.mktemp("outside")


@pytest.fixture
def web(outside, monkeypatch, write):
    """The store is empty, helm has no settings, and no catalogue is asked."""
    monkeypatch.setenv("POLICYCHECK_CACHE_DIR", str(outside / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for name in ("CONFIG", "CACHE", "DATA"):
        monkeypatch.setenv(f"HELM_{name}_HOME", str(outside / "helm"))
    write(".policycheck.yaml", "catalogs: []\n")
    with Web() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def remote(outside, git):
    """Commit files to another repository, and return its address."""

    def remote(files, tag=None, links=None, name="other"):
        folder = outside / name
        git("init", "-q", "-b", "main", folder)
        for path, text in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text)
        for path, target in (links or {}).items():
            (folder / path).symlink_to(target)
        git("-C", folder, "add", "-A")
        git("-C", folder, "commit", "-q", "--allow-empty", "-m", "change")
        if tag:
            git("-C", folder, "tag", "--force", tag)
        return folder.as_uri()

    git("remote", "add", "origin", "https://git.example.invalid/acme/deploy")
    return remote


@pytest.fixture
def sync(cli):
    """Run `policycheck sync`, which must succeed."""

    def sync(*args):
        done = cli("sync", *args)
        assert done.returncode == 0, done.stderr
        return done

    return sync
