"""Writing a file so that a crash or a full disk leaves the old one whole."""

import contextlib
import os
import re
import shutil
import sys
import time
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

_NAME_LENGTH = 40
_LEFTOVER = re.compile(r"\.(?P<name>.+)\.[0-9a-f]{8}\.tmp", re.DOTALL)
# On Windows, a virus scanner or an indexer holds a file for a moment after each change.
_SECONDS_HELD = 0.3


def replace_file(path: Path, parts: Iterable[bytes | memoryview], *, private: bool = False) -> None:
    """Write beside `path`, then rename over it. Symlinks, mode, owner and attributes survive."""
    target = Path(os.path.realpath(path))
    keeps_attributes = target.exists() and not private
    scratch = _scratch_for(target)
    mode = 0o600 if private or keeps_attributes else 0o666
    try:
        with open(scratch, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.writelines(parts)
            file.flush()
            if keeps_attributes:
                _copy_attributes(target, scratch)
            os.fsync(file.fileno())
        if not (keeps_attributes and _replace_on_windows(scratch, target)):
            rename(scratch, target)
    except BaseException:
        with contextlib.suppress(OSError):
            scratch.unlink()
        raise
    _sync_folder(target.parent)


def rename(old: Path, new: Path, seconds: float = _SECONDS_HELD) -> None:
    """Waits for another program to let go, where an open file cannot be renamed."""
    deadline = time.monotonic() + seconds
    while sys.platform == "win32" and time.monotonic() < deadline:
        with contextlib.suppress(PermissionError):
            old.replace(new)
            return
        time.sleep(0.02)
    old.replace(new)


def overwrite_file(path: Path, data: bytes) -> None:
    """For a file that cannot be replaced. A full disk leaves it whole; a crash may not."""
    old = path.read_bytes()
    try:
        # Growing the file comes first, so that a full disk shows before any old byte changes.
        _write_at(path, len(old), data[len(old) :], max(len(old), len(data)))
        _write_at(path, 0, data, len(data))
    except OSError:
        os.truncate(path, len(old))
        if path.read_bytes() != old:
            _write_at(path, 0, old, len(old))
        raise


def clear_leftovers(paths: Iterable[Path]) -> None:
    """Removes what `replace_file` had written for these files when it was killed."""
    names: defaultdict[Path, set[str]] = defaultdict(set)
    for target in map(Path, map(os.path.realpath, paths)):
        names[target.parent].add(target.name[:_NAME_LENGTH])
    for folder, wanted in names.items():
        with contextlib.suppress(OSError):
            for leftover in map(_LEFTOVER.fullmatch, os.listdir(folder)):  # noqa: PTH208 - quicker
                if leftover and leftover["name"] in wanted:
                    (folder / leftover[0]).unlink()


def stamp(path: Path) -> tuple[int, ...] | None:
    """Changes whenever the file does. None if there is no file to be seen."""
    try:
        status = os.stat(path)  # noqa: PTH116 - quicker, and this runs on each key
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


def _scratch_for(target: Path) -> Path:
    return target.with_name(f".{target.name[:_NAME_LENGTH]}.{os.urandom(4).hex()}.tmp")


def _copy_attributes(old: Path, new: Path) -> None:
    was, now = old.stat(), new.stat()
    if sys.platform != "win32" and (was.st_uid, was.st_gid) != (now.st_uid, now.st_gid):
        os.chown(new, was.st_uid, was.st_gid)
    shutil.copystat(old, new)
    os.utime(new)


def _replace_on_windows(scratch: Path, target: Path) -> bool:
    """Unlike a rename, ReplaceFile keeps the access list, the streams and the creation time."""
    if sys.platform == "win32":
        from ctypes import windll

        # It moves the old file aside first, and would choose a name that nothing clears up.
        aside = _scratch_for(target)
        is_done = windll.kernel32.ReplaceFileW(*map(str, (target, scratch, aside)), 0, None, None)
        with contextlib.suppress(OSError):
            aside.unlink() if target.exists() else aside.rename(target)
        return bool(is_done)
    return False


def _sync_folder(folder: Path) -> None:
    # Makes the rename outlive a power cut. Windows and some file systems cannot do it.
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _write_at(path: Path, offset: int, data: bytes, size: int) -> None:
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)
        file.truncate(size)
        os.fsync(file.fileno())
