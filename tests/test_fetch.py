import hashlib
import http.server
import io
import socket
import tarfile
import threading

import pytest

from authorship.corpora.fetch import SOURCES, fetch
from authorship.errors import InputError

FILES = {"data/a.txt": b"one", "data/b/c.txt": b"two"}


def archive(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as tar:
        for name, content in files.items():
            member = tarfile.TarInfo(f"top/{name}")
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
        link = tarfile.TarInfo("top/data/link.txt")
        link.type, link.linkname = tarfile.SYMTYPE, "a.txt"
        tar.addfile(link)
    return buffer.getvalue()


@pytest.fixture
def server(monkeypatch):
    class Handler(http.server.BaseHTTPRequestHandler):
        body, cut, requests = archive(FILES), None, 0

        def do_GET(self):
            Handler.requests += 1
            self.send_response(200)
            self.send_header("Content-Length", str(len(self.body)))
            self.end_headers()
            self.wfile.write(self.body[: self.cut])

    listing = "".join(
        f"{hashlib.sha256(FILES[name]).hexdigest()}  {name}\n" for name in sorted(FILES)
    )
    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as running:
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        source = {
            "url": f"http://127.0.0.1:{running.server_port}/tiny.tar.gz",
            "members": r"data/.*\.txt",
            "member_bytes": [1, 10],
            "files": 2,
            "digest": hashlib.sha256(listing.encode()).hexdigest(),
        }
        monkeypatch.setitem(SOURCES, "tiny", source)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield Handler
        running.shutdown()


def contents(folder):
    files = (path for path in folder.rglob("*") if not path.is_dir() and path.suffix != ".lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_downloads_once_and_unpacks_only_safe_listed_members(server, tmp_path):
    unwanted = {"README": b"x", "data/large.txt": b"x" * 11, "data/../../../out.txt": b"x"}
    server.body = archive(FILES | unwanted)
    assert contents(fetch("tiny")) == contents(fetch("tiny")) == FILES
    assert server.requests == 1
    assert len(contents(tmp_path)) == len(FILES)


@pytest.mark.parametrize(
    "fault, cause",
    [
        ({"cut": 50}, "could not download"),
        ({"body": b"<html>"}, "damaged"),
        ({"body": archive({"data/a.txt": b"1"})}, "digest"),
    ],
)
def test_a_failure_leaves_nothing_and_the_next_try_works(server, data_folder, fault, cause):
    with pytest.MonkeyPatch.context() as patch, pytest.raises(InputError, match=cause):
        for name, value in fault.items():
            patch.setattr(server, name, value)
        fetch("tiny")
    assert contents(data_folder) == {}
    assert contents(fetch("tiny")) == FILES


def test_what_a_killed_run_left_is_not_used(server, data_folder):
    left = data_folder / "corpora" / f"tiny-{SOURCES['tiny']['digest'][:8]}.partial" / "files"
    left.mkdir(parents=True)
    (left / "half.txt").write_text("x")
    assert contents(fetch("tiny")) == FILES


def test_a_mirror_replaces_the_download(server, tmp_path, monkeypatch):
    monkeypatch.setenv("AUTHORSHIP_MIRROR", str(tmp_path))
    with pytest.raises(InputError, match="no tiny.tar.xz"):
        fetch("tiny")
    (tmp_path / "tiny.tar.gz").write_bytes(archive(FILES))
    assert contents(fetch("tiny")) == FILES
    assert server.requests == 0


def test_without_a_network_the_error_names_the_ways_out(server):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = SOURCES["tiny"]["url"] = f"http://127.0.0.1:{deaf.getsockname()[1]}/tiny.tar.gz"
        with pytest.raises(InputError, match=f"{url}.*AUTHORSHIP_MIRROR.*make demo"):
            fetch("tiny")
