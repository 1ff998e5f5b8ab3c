"""Fetching and verifying files, against a mirror folder and a server on loopback."""

import hashlib
import io
import re
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from topicweave.corpus.sources import Source, fetch, fetch_all, sources
from topicweave.errors import InputError

CONTENT = b"0123456789" * 1000
DAMAGED = {"truncated": CONTENT[:100], "altered": CONTENT[::-1]}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        if self.server.body is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(self.server.length or len(self.server.body)))
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.body, server.length, server.requests = CONTENT, None, 0
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def source(server):
    url = f"http://127.0.0.1:{server.server_port}/file.bin"
    return Source("set/file.bin", hashlib.sha256(CONTENT).hexdigest(), url)


@pytest.fixture(autouse=True)
def mirrored(tmp_path, monkeypatch):
    """Where the mirror would hold the file."""
    monkeypatch.setenv("TOPICWEAVE_MIRROR", str(tmp_path / "mirror"))
    (tmp_path / "mirror/set").mkdir(parents=True)
    return tmp_path / "mirror/set/file.bin"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "raw"


def assert_fails(source, folder, cause, place):
    before = list(folder.glob("set/*"))
    with pytest.raises(InputError, match=cause) as failure:
        fetch(source, folder)
    for part in source.file, source.url, f"save it as {place.resolve()}":
        assert part in str(failure.value)
    assert list(folder.glob("set/*")) == before


def test_a_file_is_downloaded_once(server, source, folder):
    for _ in range(2):
        assert fetch(source, folder).read_bytes() == CONTENT
    assert server.requests == 1
    assert list(folder.glob("set/*")) == [folder / source.file]


def test_the_mirror_comes_first(server, source, folder, mirrored):
    mirrored.write_bytes(CONTENT)
    assert fetch(source, folder).read_bytes() == CONTENT
    assert server.requests == 0


def test_a_missing_file_can_be_supplied_as_the_message_says(server, source, folder, mirrored):
    server.body = None
    assert_fails(source, folder, "download failed.*404", mirrored)
    mirrored.write_bytes(CONTENT)
    assert fetch(source, folder).read_bytes() == CONTENT


def test_a_connection_that_breaks_off(server, source, folder, mirrored):
    server.body, server.length = CONTENT[:5000], len(CONTENT)
    assert_fails(source, folder, "download failed|truncated", mirrored)


@pytest.mark.parametrize("damage", DAMAGED)
def test_a_damaged_download(server, source, folder, mirrored, damage):
    server.body = DAMAGED[damage]
    assert_fails(source, folder, "the download is truncated or altered", mirrored)


@pytest.mark.parametrize("damage", DAMAGED)
@pytest.mark.parametrize("in_mirror", [True, False])
def test_a_damaged_local_file_is_named_and_not_replaced(
    server, source, folder, mirrored, damage, in_mirror
):
    path = mirrored if in_mirror else folder / source.file
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(DAMAGED[damage])
    assert_fails(source, folder, "truncated or altered", path)
    assert path.read_bytes() == DAMAGED[damage]
    assert server.requests == 0


def packed(members):
    memory = io.BytesIO()
    with tarfile.open(fileobj=memory, mode="w:gz") as tar:
        for name, content in members.items():
            member = tarfile.TarInfo(f"repository/Firebase/public/xml/{name}")
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return memory.getvalue()


def test_an_archive_is_verified_by_its_papers(server, source, folder, mirrored):
    source = source._replace(sha256="members:" + hashlib.sha256(b"onetwo").hexdigest())
    good = packed({"paper_2.xml": b"two", "other.txt": b"anything", "paper_1.xml": b"one"})
    for server.body in good[: len(good) // 2], packed({"paper_1.xml": b"one"}), b"<html>":
        assert_fails(source, folder, "truncated or altered", mirrored)
    server.body = good
    assert fetch(source, folder).read_bytes() == good


def test_every_listed_file_has_a_digest_and_a_url_pinned_to_a_commit():
    listed = sources()
    assert len({source.file for source in listed}) == len(listed) > 0
    for source in listed:
        assert re.fullmatch("(members:)?[0-9a-f]{64}", source.sha256)
        assert re.match("https://.*/[0-9a-f]{40}[/.]", source.url)


def test_an_unlisted_name_is_refused(folder):
    with pytest.raises(InputError, match="'unlisted'"):
        fetch_all("unlisted", folder)
