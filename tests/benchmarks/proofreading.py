"""Proofreading, against Hunspell with its suggestions, and against itself on a tenth."""

import random
import re
import shutil
import subprocess

from setting import MissingError, Row, seconds

from foreword.prediction import open_predictor

_WORDS = 5000
_ONE_IN = 12  # of the longer words


def with_slips(text):
    chance = random.Random(1)

    def slip(word):
        at = chance.randrange(1, len(word[0]))
        return word[0][:at] + word[0][at + 1 :] if chance.randrange(_ONE_IN) == 0 else word[0]

    return re.sub(r"[a-z]{4,}", slip, text)


def _ours(text):
    return seconds(lambda: open_predictor("en").proofread(text))


def rows(setting):
    if not shutil.which("hunspell"):
        raise MissingError("Debian's hunspell and hunspell-en-us")
    text = with_slips(" ".join(setting.keys.split(" ")[:_WORDS]))
    # A line that starts with ^ is text, whatever follows.
    lines = "".join(f"^{line}\n" for line in text.splitlines())
    command = ["hunspell", "-a", "-d", "en_US"]
    theirs = seconds(
        lambda: subprocess.run(command, input=lines, text=True, capture_output=True, check=True)
    )
    yield Row(f"Proofreading, {_WORDS:,} words with slips", _ours(text), theirs, "s", 0.5)
    times = (_ours(with_slips(setting.words(count))) for count in (100_000, 10_000))
    yield Row("Proofreading, 100,000 words against a tenth", *times, "s", 12)
