"""What `doctor` says of the saved games."""

import os

import pytest

from roadcall.hosts.devices.doctor import _saving
from tests.disks import without_privilege


def test_a_read_only_home_is_named_as_the_cause(home):
    assert not _saving(None).cure
    home.chmod(0o555)
    with without_privilege(), pytest.MonkeyPatch.context() as patch:
        patch.setattr("os.access", lambda path, mode, access=os.access: access(path, mode, effective_ids=True))
        check = _saving(None)
    home.chmod(0o755)
    assert check.cure and "read-only" in check.detail
