"""Writing a file so that a crash or a full disk leaves the old one whole."""

import contextlib
import os
import shutil
from collections.abc import Iterable
from pathlib import Path


def replace_file(path: Path, parts: Iterable[bytes | memoryview], *, private: bool = False) -> None:
    """Write beside `path`, then rename over it. Symlinks, mode, owner and attributes survive."""
    target = Path(os.path.realpath(path))
    exists = target.exists()
    scratch = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.tmp")
    mode = 0o600 if private or exists else 0o666
    try:
        with open(scratch, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.writelines(parts)
            file.flush()
            if exists and not private:
                _copy_attributes(target, scratch)
            os.fsync(file.fileno())
        scratch.replace(target)
    except BaseException:
        with contextlib.suppress(OSError):
            scratch.unlink()
        raise
    _sync_folder(target.parent)


def _copy_attributes(old: Path, new: Path) -> None:
    was, now = old.stat(), new.stat()
    if (was.st_uid, was.st_gid) != (now.st_uid, now.st_gid):
        os.chown(new, was.st_uid, was.st_gid)
    shutil.copystat(old, new)
    os.utime(new)


def _sync_folder(folder: Path) -> None:
    # Makes the rename outlive a power cut. Windows and some file systems cannot do it.
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def stamp(path: Path) -> tuple[int, ...] | None:
    """Changes whenever the file does. None if there is no file to be seen."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
