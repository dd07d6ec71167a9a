"""Where Foreword keeps what it stores. FOREWORD_HOME moves all of it to one folder."""

import contextlib
import os
import re
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    home = os.environ.get("FOREWORD_HOME")
    return (
        Path(home).absolute() if home else platformdirs.user_data_path("foreword", appauthor=False)
    )


def profile_folder() -> Path:
    return data_folder() / "profile"


def models_folder() -> Path:
    return data_folder() / "models"


def topics_folder() -> Path:
    return data_folder() / "topics"


def languages_folder() -> Path:
    """Of the models of added languages, each named by its code."""
    return data_folder() / "languages"


def model_file_name(name: str) -> str:
    """For a name that the user gave, as every system allows it."""
    safe = re.sub(r'[\\/:*?"<>|\x00-\x1f]', "-", name)[:60].strip(". ") or "My texts"
    is_device = re.fullmatch(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?", safe)
    return f"{'_' * bool(is_device)}{safe}.fwm"


def make_data_folder() -> Path:
    """Also closes a folder that exists to other users, where its file system can."""
    folder = data_folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with contextlib.suppress(OSError):
        folder.chmod(0o700)
    return folder
