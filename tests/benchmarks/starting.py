"""Start-up time and memory, against a bare PySide6 window with a QPlainTextEdit."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from setting import Row

_ROUNDS = 9


def probe(setting, kind, *typed):
    command = [sys.executable, "-P", Path(__file__).with_name("probe.py"), kind, *typed]
    environment = os.environ | {"FOREWORD_HOME": str(setting.new_home())}
    began = time.time()
    said = subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout
    ready, suggesting, *memory = map(float, said.split())
    return 1000 * (ready - began), 1000 * (suggesting - began), *(size / 1e6 for size in memory)


def rows(setting):
    rounds = [(*probe(setting, "ours"), *probe(setting, "bare")) for _ in range(_ROUNDS)]
    ready, suggesting, bare, _ = map(statistics.median, zip(*rounds, strict=True))
    yield Row("Start to a window that takes keys", ready, bare, "ms", 2)
    yield Row("Start to first suggestions", suggesting, bare, "ms", 4)

    first, more = setting.folder / "first-keys.txt", setting.folder / "more-keys.txt"
    first.write_text(typed := " ".join(setting.keys.split(" ")[:1000]))
    more.write_text((setting.keys[len(typed) :] * 20)[:100_000])
    *_, early, late = probe(setting, "ours", first, more)
    yield Row("Memory after 1,000 words", early, probe(setting, "bare", first)[-1], "MB", 3)
    yield Row("Memory after 100,000 more keys, against before", late, early, "MB", 1.1)
