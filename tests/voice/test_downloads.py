"""Fetching from a server on loopback that misbehaves on request."""

import hashlib
import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from voice import downloads
from voice.errors import VoiceError

WEIGHTS = bytes(range(256)) * 2000


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        fault = hub.faults.pop(0) if hub.faults else None
        start = int(self.headers.get("Range", "=0-").split("=")[1].rstrip("-"))
        hub.starts.append(start)
        body = hub.body[start:]
        self.send_response(fault if isinstance(fault, int) else 206 if start else 200)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", hashlib.sha256(hub.body).hexdigest())
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if fault == "cut" else body[::-1] if fault == "garbled" else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.body, server.faults, server.starts = WEIGHTS, [], []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("ROADCALL_MODELS", str(tmp_path / "models"))
        monkeypatch.setattr(downloads, "RETRY_PAUSE_S", 0)
        yield server
        server.shutdown()


def fetch(**options):
    return downloads.fetch_hub("maker/model", ["weights"], **options) / "weights"


def test_a_model_is_fetched_once(hub):
    assert fetch().read_bytes() == fetch(verify=True).read_bytes() == WEIGHTS
    assert hub.starts == [0]


def test_a_broken_download_carries_on_from_where_it_broke(hub):
    hub.faults = [503, "cut"]
    assert fetch().read_bytes() == WEIGHTS
    assert hub.starts[-1] > 0


def test_a_garbled_download_is_never_kept(hub):
    hub.faults = ["garbled"] * downloads.ATTEMPTS
    with pytest.raises(VoiceError, match="arrived damaged"):
        fetch()
    assert fetch().read_bytes() == WEIGHTS


def test_damage_on_disk_is_found_and_mended(hub):
    fetch().write_bytes(WEIGHTS[::-1])
    assert fetch(verify=True).read_bytes() == WEIGHTS


def test_a_model_that_the_server_lacks_is_named(hub):
    hub.faults = [404]
    with pytest.raises(downloads.Unavailable, match="maker/model"):
        fetch()


def test_an_archive_is_unpacked_without_its_top_folder(hub):
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as zipped:
        zipped.writestr("model-1/am/final.mdl", WEIGHTS)
    hub.body, hub.faults = archive.getvalue(), ["garbled"]
    assert (downloads.fetch_zip(f"{hub.url}/model.zip", "model") / "am" / "final.mdl").read_bytes() == WEIGHTS
