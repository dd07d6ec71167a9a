"""Puts Foreword in the applications menu of a Linux desktop."""

import re
import sys
from pathlib import Path

import platformdirs

from foreword_assets import FOLDER

ICON = FOLDER / "foreword.svg"


def install() -> Path:
    # The specification quotes once for the shell and once more for the file.
    python = re.sub(r'(["`$\\])', r"\\\1", sys.executable).replace("\\", "\\\\").replace("%", "%%")
    entry = platformdirs.user_data_path() / "applications" / "foreword.desktop"
    entry.parent.mkdir(parents=True, exist_ok=True)
    entry.write_text(
        "[Desktop Entry]\nType=Application\nName=Foreword\nGenericName=Text Editor\n"
        "Comment=Write with word suggestions\n"
        f'Exec="{python}" -P -m foreword %F\nIcon={ICON}\n'
        "Categories=Utility;TextEditor;Accessibility;\nMimeType=text/plain;text/markdown;\n",
        encoding="utf-8",
    )
    return entry
