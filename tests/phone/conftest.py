import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from benchmarks.phone.browser import Site

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def built(tmp_path_factory, worker_id):
    """Once, for all of the test processes."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "phone"
    if not (ROOT / "phone/node_modules").exists() or not shutil.which("chromium"):
        pytest.skip("run ./test, which installs Chromium and the phone's packages")
    with FileLock(f"{folder}.lock"):
        if not (folder / "release.json").exists():
            subprocess.run([sys.executable, "-m", "phone", folder], cwd=ROOT, check=True)
    return folder


@pytest.fixture
def site(built):
    with Site(built) as site:
        yield site
