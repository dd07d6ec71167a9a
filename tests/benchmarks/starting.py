"""Start-up time and memory, against a bare PySide6 window with a QPlainTextEdit."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from setting import Row, medians

_ROUNDS = 9
_PROBE = [sys.executable, "-P", Path(__file__).with_name("probe.py")]


def probe(setting, kind, *typed):
    command = [*_PROBE, kind, *typed]
    environment = os.environ | {"FOREWORD_HOME": str(setting.new_home())}
    began = time.time()
    said = subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout
    ready, suggesting, *memory = map(float, said.split())
    return 1000 * (ready - began), 1000 * (suggesting - began), *(size / 1e6 for size in memory)


def first_compose(setting):
    """The slowest one, since the running editor has yet to make the small window."""
    environment = os.environ | {"FOREWORD_HOME": str(setting.new_home())}
    command = [sys.executable, "-P", "-m", "foreword", "--compose"]
    with subprocess.Popen([*_PROBE, "compose"], env=environment, stdout=subprocess.PIPE) as editor:
        editor.stdout.readline()
        began = time.time()
        subprocess.run(command, env=environment, check=True)
        return 1000 * (float(editor.stdout.read().split()[0]) - began)


def rows(setting):
    rounds = [(*probe(setting, "ours"), *probe(setting, "bare")) for _ in range(_ROUNDS)]
    ready, suggesting, bare, _ = map(statistics.median, zip(*rounds, strict=True))
    yield Row("Start to a window that takes keys", ready, bare, "ms", 2)
    yield Row("Start to first suggestions", suggesting, bare, "ms", 2.5)
    both = medians(lambda: first_compose(setting), lambda: probe(setting, "bare")[0], _ROUNDS)
    yield Row("`--compose` to a window that takes keys, once running", *both, "ms", 1)

    first, more = setting.folder / "first-keys.txt", setting.folder / "more-keys.txt"
    first.write_text(typed := " ".join(setting.keys.split(" ")[:1000]))
    more.write_text((setting.keys[len(typed) :] * 20)[:100_000])
    *_, early, late = probe(setting, "ours", first, more)
    yield Row("Memory after 1,000 words", early, probe(setting, "bare", first)[-1], "MB", 2.25)
    yield Row("Memory after 100,000 more keys, against before", late, early, "MB", 1.1)
