import os
import subprocess
import sys

import pytest

from foreword.documents import saving
from foreword.documents.saving import save_bytes

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="links, owners and size limits")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"old text")
    return tmp_path / "a.txt"


@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize("data", [b"new", b"new and longer text"])
def test_links_mode_and_owner_survive(path, link, data):
    path.chmod(0o755)
    if os.geteuid() == 0:
        os.chown(path, 1234, 5678)
    before, other = path.stat(), path.with_name("link")
    link(path, other)
    save_bytes(other, data)
    assert path.read_bytes() == data
    assert other.samefile(path)
    assert (path.stat().st_mode, path.stat().st_uid, path.stat().st_gid) == (
        before.st_mode,
        before.st_uid,
        before.st_gid,
    )


def test_extended_attributes_survive(path):
    try:
        os.setxattr(path, "user.tag", b"red")
    except OSError:
        pytest.skip("this file system has no extended attributes")
    save_bytes(path, b"new")
    assert os.getxattr(path, "user.tag") == b"red"


def test_a_folder_that_cannot_be_written(path, monkeypatch):
    def refuse(*_):  # Root is never refused by a folder's mode.
        raise PermissionError

    monkeypatch.setattr(saving, "replace_file", refuse)
    seen = []
    save_bytes(path, b"new", lambda: seen.append(path.read_bytes()))
    assert (seen, path.read_bytes()) == ([b"old text"], b"new")


SAVE_PAST_A_LIMIT = """
import pathlib, resource, sys
from foreword.documents.saving import save_bytes
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
save_bytes(pathlib.Path(sys.argv[1]), b"x" * 1000)
"""


@pytest.mark.parametrize("linked", [False, True])
def test_when_space_runs_out_the_old_file_is_whole(path, linked):
    if linked:
        os.link(path, path.with_name("link"))
    result = subprocess.run(
        [sys.executable, "-B", "-c", SAVE_PAST_A_LIMIT, path], capture_output=True, text=True
    )
    assert f"Cannot save {path}: File too large" in result.stderr
    assert path.read_bytes() == b"old text"
    assert len(list(path.parent.iterdir())) == 1 + linked
