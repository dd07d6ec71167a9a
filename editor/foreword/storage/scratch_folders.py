"""Hidden working folders. A lock in each tells a live one from what a killed process left."""

import contextlib
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

_PREFIX, _LOCK = ".foreword-", "in-use.lock"


@contextlib.contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    from filelock import FileLock  # Slow to import, and the editor seldom needs it.

    clear_abandoned(parent)
    with (
        tempfile.TemporaryDirectory(prefix=_PREFIX, dir=parent, ignore_cleanup_errors=True) as name,
        FileLock(Path(name, _LOCK)),
    ):
        yield Path(name)


def clear_abandoned(parent: Path) -> None:
    # A lock that is held times out, which is an OSError too.
    with contextlib.suppress(OSError):
        for lock in list(parent.glob(f"{_PREFIX}*/{_LOCK}")):
            from filelock import FileLock

            with contextlib.suppress(OSError):
                FileLock(lock, blocking=False).acquire().lock.release()
                shutil.rmtree(lock.parent)
