"""Fetching from a server on loopback that misbehaves on request."""

import hashlib
import io
import socket
import ssl
import subprocess
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from tests.disks import without_privilege
from voice import downloads, transfer
from voice.errors import VoiceError
from voice.listening.whisper import store
from voice.listening.whisper.store import SOURCES
from voice.speaking.models import REPO, SMALL, STANDARD

WEIGHTS = bytes(range(256)) * 2000
PAGE = b"<html><body>Please sign in to use this Wi-Fi</body>"
PINS = downloads._pins()


def sha256(data):
    return hashlib.sha256(data).hexdigest()


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        fault = hub.faults.pop(0) if hub.faults else None
        start = 0 if hub.ignores_ranges else int(self.headers.get("Range", "=0-").split("=")[1].rstrip("-"))
        hub.starts.append(start)
        hub.paths.append(self.path)
        if fault == "hang up":
            return
        if isinstance(fault, tuple):
            self.refuse(*fault)
            return
        body = {"page": PAGE, "untyped page": PAGE, "garbled": hub.body[::-1][start:]}.get(fault, hub.body[start:])
        status = fault if isinstance(fault, int) else 416 if not body else 206 if start and body != PAGE else 200
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Content-Type", "text/html" if fault == "page" else "application/octet-stream")
        if status == 429:
            self.send_header("Retry-After", hub.retry_after)
        self.end_headers()
        self.wfile.write(body[:50_000] if fault == "cut" else body if status < 300 else b"")

    def refuse(self, status, headers):
        self.send_response(status)
        for name, value in {"Content-Type": "text/html; charset=utf-8", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(PAGE)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.body, server.faults, server.starts, server.paths, server.waits = WEIGHTS, [], [], [], []
        server.ignores_ranges, server.retry_after = False, "10"
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("ROADCALL_MODELS", str(tmp_path / "models"))
        monkeypatch.setitem(PINS, "maker/model", {"revision": "abc", "sha256": {"weights": sha256(WEIGHTS)}})
        clock = SimpleNamespace(sleep=server.waits.append, strftime=lambda _: "1 January 1970")
        monkeypatch.setattr(transfer, "time", clock)
        yield server
        server.shutdown()


def fetch(**options):
    return downloads.fetch_hub("maker/model", ["weights"], **options) / "weights"


def test_every_model_is_pinned():
    wanted = {f"openai/whisper-{size}": SOURCES for size in store.SIZES} | {REPO: STANDARD._files + SMALL._files}
    for repo, names in wanted.items():
        assert len(PINS[repo]["revision"]) == 40
        assert all(len(PINS[repo]["sha256"][name]) == 64 for name in names)


def test_a_model_is_fetched_once_at_its_revision(hub):
    assert fetch().read_bytes() == fetch(verify=True).read_bytes() == WEIGHTS
    assert hub.paths == ["/maker/model/resolve/abc/weights"]


def test_a_mirror_with_only_the_newest_revision_will_do_if_the_file_is_the_same(hub):
    hub.faults, hub.body = [404], b"newer weights"
    with pytest.raises(VoiceError, match="another file"):
        fetch()
    assert hub.paths == ["/maker/model/resolve/abc/weights", "/maker/model/resolve/main/weights"]
    (downloads.hub_folder("maker/model") / "weights.part").write_bytes(b"newer")  # as a run that was cut leaves it
    hub.faults, hub.body = [404], WEIGHTS
    assert fetch().read_bytes() == WEIGHTS
    assert hub.paths[-1] == "/maker/model/resolve/main/weights"


def test_it_goes_on_for_as_long_as_each_connection_gets_further(hub):
    hub.faults = [503, "hang up"] + ["cut"] * 9
    assert fetch().read_bytes() == WEIGHTS
    assert hub.starts[2:] == sorted(set(hub.starts))


def test_it_stops_when_connections_get_no_further(hub):
    hub.faults, hub.ignores_ranges = ["cut"] * 50, True
    with pytest.raises(VoiceError, match="keeps breaking"):
        fetch()
    assert len(hub.starts) == transfer.ATTEMPTS + 1


def test_the_next_run_carries_on_though_a_login_page_came_between(hub):
    hub.faults = ["cut"] + ["page"] * transfer.ATTEMPTS
    with pytest.raises(VoiceError, match="login page"):
        fetch()
    assert fetch().read_bytes() == WEIGHTS
    assert hub.starts[-1] > 0


@pytest.mark.parametrize("left", [WEIGHTS, WEIGHTS + b"more", b"wrong"], ids=["whole", "too long", "wrong"])
def test_whatever_an_earlier_run_left_ends_in_the_right_file(hub, left):
    downloads.hub_folder("maker/model").mkdir(parents=True)
    (downloads.hub_folder("maker/model") / "weights.part").write_bytes(left)
    assert fetch().read_bytes() == WEIGHTS


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("garbled", "damaged"), ("untyped page", "another file"), (503, "answered 503"), ("hang up", "does not answer")],
)
def test_a_failure_keeps_nothing_and_has_its_cause(hub, fault, cause):
    hub.faults = [fault] * transfer.ATTEMPTS
    with pytest.raises(VoiceError, match=cause):
        fetch()
    assert not downloads.is_whole(downloads.hub_folder("maker/model"), ["weights"])
    assert fetch().read_bytes() == WEIGHTS


def test_a_login_page_that_an_earlier_release_kept_is_replaced(hub):
    fetch().write_bytes(PAGE)
    downloads.record(downloads.hub_folder("maker/model"), ["weights"])
    assert fetch().read_bytes() == WEIGHTS


def test_a_file_copied_from_another_computer_is_not_fetched_again(hub):
    (fetch().parent / downloads.MANIFEST).unlink()
    assert fetch().read_bytes() == WEIGHTS
    assert len(hub.paths) == 1


def test_it_waits_as_long_as_a_busy_server_asks_within_reason(hub):
    hub.faults, hub.retry_after = [429], "86400"
    with pytest.raises(VoiceError, match=r"429.*later"):
        fetch()
    hub.faults, hub.retry_after = [429, 429], "10"
    assert fetch().read_bytes() == WEIGHTS
    assert hub.waits == [10, 10]


@pytest.mark.parametrize(
    ("status", "headers", "wait_s"),
    [
        (429, {"RateLimit": '"resolvers";r=0;t=20'}, 20),
        (429, {"ratelimit": '"api";r=9;t=200, "resolvers"; t=30; r=0'}, 30),
        (429, {"RateLimit": '"resolvers";r=0;t=20', "Retry-After": "40"}, 40),
        (429, {"RateLimit": "soon", "Retry-After": "soon"}, transfer.RETRY_PAUSE_S),
        (503, {"RateLimit": '"resolvers";r=2999;t=280'}, transfer.RETRY_PAUSE_S),
    ],
)
def test_it_waits_until_the_hubs_limit_is_lifted(hub, status, headers, wait_s):
    hub.faults = [(status, headers)]
    assert fetch().read_bytes() == WEIGHTS
    assert hub.waits == [wait_s]


@pytest.mark.parametrize("status", [200, 401, 403, 511])
def test_a_login_page_is_not_taken_for_a_missing_model(hub, status):
    hub.faults = [(status, {})] * transfer.ATTEMPTS
    with pytest.raises(VoiceError, match="sign in with a browser") as raised:
        fetch()
    assert not isinstance(raised.value, downloads.Unavailable)


@pytest.mark.parametrize("refusal", [403, (403, {"X-Error-Code": "GatedRepo"}), (404, {})], ids=str)
def test_a_servers_own_refusal_is_not_taken_for_a_login_page(hub, refusal):
    hub.faults = [refusal] * 2
    with pytest.raises(downloads.Unavailable):
        fetch()


def test_a_certificate_that_is_not_trusted_is_the_cause(hub, tmp_path, monkeypatch):
    key, certificate = tmp_path / "key", tmp_path / "certificate"
    making = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=hub", "-keyout", key]
    subprocess.run([*making, "-out", certificate], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    hub.socket = context.wrap_socket(hub.socket, server_side=True)
    monkeypatch.setenv("HF_ENDPOINT", hub.url.replace("http", "https"))
    with pytest.raises(VoiceError, match=r"secure connection.*signed certificate.*date, which is 1 January 1970"):
        fetch()


def test_no_network_is_said_within_seconds(hub, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{closed.getsockname()[1]}")
        with pytest.raises(VoiceError, match="no network"):
            fetch()
    assert sum(hub.waits) < 5


def test_what_is_made_here_is_as_readable_as_its_folder(tmp_path):
    tmp_path.chmod(0o755)
    (tmp_path / "weights").touch(0o600)
    downloads.record(tmp_path, ["weights"])
    assert (tmp_path / "weights").stat().st_mode & 0o777 == 0o644


def test_a_model_that_only_its_owner_can_read_is_not_called_damaged(hub):
    fetch().chmod(0)
    with without_privilege(), pytest.raises(VoiceError, match=r"no permission to read .*weights"):
        fetch()


def test_damage_on_disk_is_found_and_mended(hub):
    fetch().write_bytes(WEIGHTS[::-1])
    assert fetch(verify=True).read_bytes() == WEIGHTS


def test_a_model_that_the_server_lacks_is_named(hub):
    hub.faults = [404, 404]
    with pytest.raises(downloads.Unavailable, match="maker/model"):
        fetch()


def test_an_archive_is_unpacked_without_its_top_folder(hub):
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as zipped:
        zipped.writestr("model-1/am/final.mdl", WEIGHTS)
    hub.body, hub.faults = archive.getvalue(), ["garbled"]
    folder = downloads.fetch_zip(f"{hub.url}/model.zip", "model", sha256(hub.body))
    assert (folder / "am" / "final.mdl").read_bytes() == WEIGHTS
