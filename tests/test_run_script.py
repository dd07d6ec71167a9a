import re
import runpy
from pathlib import Path

import pytest

SCRIPT = runpy.run_path(str(Path(__file__).parents[1] / "run.py"))


@pytest.mark.parametrize(
    ("system", "machine", "tag"),
    [
        ("linux", "x86_64", "manylinux.*_x86_64"),
        ("linux", "aarch64", "manylinux.*_aarch64"),
        ("darwin", "x86_64", "macosx.*_x86_64"),
        ("darwin", "arm64", "macosx.*_arm64"),
        ("win32", "AMD64", "win_amd64"),
        ("win32", "ARM64", "win_arm64"),
    ],
)
def test_each_system_has_its_uv(system, machine, tag):
    assert re.search(f"-none-{tag}", SCRIPT["uv_wheel"](system, machine)["url"])
