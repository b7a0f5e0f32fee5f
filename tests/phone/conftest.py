import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile
from filelock import FileLock

from audio_fixtures.cabin import noise
from benchmarks.phone.browser import Site
from voice.samples import RATE

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def built(tmp_path_factory, worker_id):
    """Once, for all of the test processes."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "phone"
    if not (ROOT / "phone/node_modules").exists() or not shutil.which("chromium"):
        pytest.skip("run ./test, which installs Chromium and the phone's packages")
    if given := os.environ.get("ROADCALL_BUILT"):  # which saves building it for each run
        return Path(given)
    with FileLock(f"{folder}.lock"):
        if not (folder / "release.json").exists():
            subprocess.run([sys.executable, "-m", "tests.phone.building", folder], cwd=ROOT, check=True)
    return folder


@pytest.fixture
def site(built):
    with Site(built) as site:
        yield site


@pytest.fixture(scope="session")
def road(tmp_path_factory):
    """A file for the microphone to play, with nobody talking."""
    sound = np.tile(noise(60), 10)
    soundfile.write(
        path := tmp_path_factory.mktemp("road") / "road.wav", 0.02 * sound / abs(sound).max(), RATE, "PCM_16"
    )
    return path


def pytest_collection_modifyitems(items):
    """Whichever comes first waits for the voice to be recorded."""
    for item in items:
        if "built" in item.fixturenames:
            item.add_marker(pytest.mark.timeout(1200))
