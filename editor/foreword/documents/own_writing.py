"""Finds and reads the files of a folder for "Learn from my files"."""

from pathlib import Path

from foreword.documents.text_file import decode, read_bytes

SUFFIXES = (".txt", ".text", ".md", ".markdown")


def find_files(folder: Path) -> list[Path]:
    """Oldest first, so that the newest writing counts most."""
    found = (
        path for path in folder.rglob("*") if path.suffix.lower() in SUFFIXES and path.is_file()
    )
    shown = [p for p in found if not any(part[0] == "." for part in p.relative_to(folder).parts)]
    return sorted(shown, key=lambda path: (path.stat().st_mtime, path))


def read_prose(path: Path) -> list[str]:
    return [decode(read_bytes(path), path.name).text]
