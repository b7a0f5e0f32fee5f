import os
import threading

import pytest

from tests.disks import room_for, without_privilege
from voice.files import replacing, write_whole


@pytest.fixture
def old(tmp_path):
    (tmp_path / "old.csv").write_bytes(b"old")
    return tmp_path / "old.csv"


def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(old):
    with room_for(10), pytest.raises(OSError):
        write_whole(old, bytes(100))
    with pytest.raises(KeyboardInterrupt), replacing(old) as draft:
        draft.write_bytes(b"half")
        raise KeyboardInterrupt
    assert [path.read_bytes() for path in old.parent.iterdir()] == [b"old"]


def test_a_file_keeps_its_mode_unless_it_is_private(old):
    old.chmod(0o640)
    write_whole(old, b"new")
    assert (old.read_bytes(), old.stat().st_mode & 0o777) == (b"new", 0o640)
    write_whole(old, b"secret", private=True)
    assert old.stat().st_mode & 0o777 == 0o600


def test_a_read_only_file_is_not_replaced(old):
    old.chmod(0o444)
    with without_privilege(), pytest.raises(PermissionError):
        write_whole(old, b"new")


def test_a_link_stays_a_link(old):
    (link := old.with_name("link")).symlink_to(old)
    write_whole(link, b"new")
    assert link.is_symlink() and old.read_bytes() == b"new"


def test_a_pipe_is_written_to(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=write_whole, args=(pipe, b"rows"), daemon=True).start()
    assert pipe.read_bytes() == b"rows" and pipe.is_fifo()
