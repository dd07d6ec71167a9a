"""Where Foreword keeps what it stores. FOREWORD_HOME moves all of it to one folder."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    home = os.environ.get("FOREWORD_HOME")
    return (
        Path(home).absolute() if home else platformdirs.user_data_path("foreword", appauthor=False)
    )


def profile_folder() -> Path:
    return data_folder() / "profile"
