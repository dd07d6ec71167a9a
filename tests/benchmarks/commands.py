"""The quick commands, against `python -c "import numpy"`."""

import subprocess
import sys

from setting import BUILDER, Row, medians, seconds

_ROUNDS = 15


def timer(*command):
    return lambda: 1000 * seconds(lambda: subprocess.run(command, check=True, capture_output=True))


def rows(_setting):
    baseline = timer(sys.executable, "-c", "import numpy")
    for arguments in (["--help"], ["suggest", "en", "I want to g"], ["inspect", "en"]):
        both = medians(timer(BUILDER, *arguments), baseline, _ROUNDS)
        yield Row(f"`foreword-models {arguments[0]}`", *both, "ms", 2)
