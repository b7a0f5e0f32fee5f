"""Getting one large file over a poor connection.

huggingface_hub 2.8 does not check what arrives, and starts a file again on each run, so it cannot do this job.
"""

import hashlib
import os
import re
import sys
import time
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

import requests
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn, TimeRemainingColumn
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from voice.errors import Unavailable, VoiceError

ATTEMPTS = 4  # the download fails after this many in a row that get no further
RETRY_PAUSE_S = 0.5  # doubles with each of them
LONGEST_WAIT_S = 300  # the hub counts requests over five minutes
CONNECT_TIMEOUT_S = 10.0
READ_TIMEOUT_S = 60.0
AGAIN = "Run `roadcall setup` again to carry on"
SIGN_IN_STATUSES = (401, 403, 407)


class _Failed(Exception):
    """One attempt's cause and cure, and how long the server asked to be left alone."""

    def __init__(self, cause: str, cure: str = AGAIN, wait_s: float = 0.0) -> None:
        super().__init__(f"{cause}. {cure}.")
        self.wait_s = wait_s


def download(url: str, target: Path, sha256: str | None, model: str, *, may_differ: bool = False) -> None:
    """`target` appears only once it has its checksum. What has arrived is kept for the next attempt or run.

    With `may_differ`, a wrong checksum means another version and not damage, so the file is not fetched again.
    """
    target.parent.mkdir(parents=True, exist_ok=True)
    part = target.with_name(f"{target.name}.part")
    furthest, failures = _size(part), 0
    has_leftovers = furthest > 0  # an earlier run's bytes may be what is wrong
    while True:
        try:
            _attempt(url, part, model)
            with part.open("rb") as file:
                is_right = sha256 in (None, hashlib.file_digest(file, "sha256").hexdigest())
            if is_right:
                part.replace(target)
                return
            part.unlink()
            if may_differ and not has_leftovers:
                raise VoiceError(
                    f"Could not fetch the model {model}: {_host(url)} lacks the revision that Roadcall needs, "
                    f"and its newest {target.name} is another file. Set HF_ENDPOINT to another mirror, or unset it."
                )
            has_leftovers = False
            raise _Failed(f"what {_host(url)} sent is damaged, or is another file", "Try another network or mirror")
        except _Failed as failure:
            failures = 0 if _size(part) > furthest else failures + 1
            furthest = max(furthest, _size(part))
            if failures == ATTEMPTS or failure.wait_s > LONGEST_WAIT_S:
                raise VoiceError(f"Could not fetch the model {model}: {failure}") from failure.__cause__
            if failure.wait_s:
                print(f"{_host(url)} is busy. Waiting {failure.wait_s:.0f} s, as it asks.", file=sys.stderr)
            time.sleep(max(failure.wait_s, RETRY_PAUSE_S * 2 ** (failures - 1)))


def _attempt(url: str, part: Path, model: str) -> None:
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={_size(part)}-"} if _size(part) else {})
    patience = float(os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT", READ_TIMEOUT_S))
    try:
        response = requests.get(url, headers=headers, stream=True, timeout=(CONNECT_TIMEOUT_S, patience))
    except OSError as error:
        raise _unanswered(_host(url), error) from error
    with response:
        status = response.status_code
        if _is_sign_in_page(response):
            raise _Failed(
                f"{_host(response.url)} sent a web page instead",
                "If this network has a login page, sign in with a browser, and run `roadcall setup` again",
            )
        if status in (401, 403, 404, 410):
            raise Unavailable(
                f"The model {model} is not available: {url} answered {status}. "
                "Check its name, or download it yourself and give its folder with --model."
            )
        if status == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE and _size(part):
            return  # there is no more, and the checksum says whether that is all
        if not response.ok:
            raise _Failed(f"{_host(url)} answered {status} {response.reason}", f"{AGAIN} later", _wait_s(response))
        try:
            _receive(response, part)
        except requests.RequestException as error:
            raise _Failed("the connection keeps breaking") from error


def _is_sign_in_page(response: requests.Response) -> bool:
    if response.status_code == HTTPStatus.NETWORK_AUTHENTICATION_REQUIRED:
        return True
    is_page = response.headers.get("Content-Type", "").lower().startswith(("text/html", "application/xhtml"))
    is_the_hubs = "X-Error-Code" in response.headers or "X-Error-Message" in response.headers
    return is_page and not is_the_hubs and (response.ok or response.status_code in SIGN_IN_STATUSES)


def _receive(response: requests.Response, part: Path) -> None:
    kept = _size(part) if response.status_code == HTTPStatus.PARTIAL_CONTENT else 0
    length = response.headers.get("Content-Length", "")
    columns = TextColumn("Fetching {task.description}", markup=False), BarColumn(), DownloadColumn()
    with (
        Progress(*columns, TimeRemainingColumn(), console=Console(stderr=True), redirect_stdout=False) as progress,
        part.open("ab" if kept else "wb") as file,
    ):
        task = progress.add_task(part.stem, total=kept + int(length) if length.isdecimal() else None, completed=kept)
        for block in response.iter_content(1 << 14):
            file.write(block)
            progress.advance(task, len(block))
        file.flush()
        os.fsync(file.fileno())


def _unanswered(host: str, error: OSError) -> _Failed:
    first: BaseException = error
    while earlier := first.__cause__ or first.__context__:
        first = earlier
    if isinstance(error, requests.exceptions.SSLError):
        return _Failed(
            f"a secure connection to {host} could not be made ({getattr(first, 'verify_message', first)})",
            f"Check this computer's date, which is {time.strftime('%d %B %Y')}, and any login page or proxy",
        )
    if isinstance(error, requests.exceptions.ProxyError):
        return _Failed(f"the proxy cannot be reached ({first})", "Check HTTPS_PROXY")
    if isinstance(error, requests.ReadTimeout) or isinstance(first, ConnectionResetError):
        return _Failed(f"{host} does not answer")
    if isinstance(error, requests.ConnectionError):
        return _Failed(
            f"it is not on this computer, and there is no network that reaches {host}",
            "Connect to the internet and run `roadcall setup` once",
        )
    return _Failed(str(error).rstrip("."), "Check HF_ENDPOINT and REQUESTS_CA_BUNDLE, if they are set")


def _wait_s(response: requests.Response) -> float:
    """The hub sends `RateLimit: "resolvers";r=0;t=20`: requests remaining, and seconds until there are more."""
    waits = [0.0]
    with suppress(InvalidHeader):
        waits.append(Retry().parse_retry_after(response.headers.get("Retry-After", "0")))
    if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:  # other answers carry the header too
        limits = [
            {key: float(value) for key, value in re.findall(r";\s*([rt])=(\d+)", limit)}
            for limit in response.headers.get("RateLimit", "").split(",")
        ]
        spent = [limit for limit in limits if not limit.get("r")]
        waits += [limit.get("t", 0.0) for limit in spent or limits]
    return max(waits)


def _host(url: str) -> str:
    return urlsplit(url).hostname or url


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
