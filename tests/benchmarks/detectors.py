"""How often each library names an encoding that reads a sample right.

uv run --with chardetng-py --with charset-normalizer python tests/benchmarks/detectors.py CORPORA
"""

import lzma
import random
import sys
from collections import Counter
from pathlib import Path

import chardetng_py
import charset_normalizer

from foreword.documents.encoding import guess_encoding

DETECTORS = {
    "Foreword (chardet)": guess_encoding,
    "chardetng-py": lambda data: chardetng_py.detect(data, allow_utf8=True),
    "charset-normalizer": lambda data: charset_normalizer.detect(data)["encoding"],
}
GROUPS = {
    "UTF-8": ("utf-8", "utf-8"),
    "UTF-16": ("utf-16", "utf-16-le"),
    "Windows": ("cp1252", "cp1251"),
    "DOS": ("cp850", "cp866"),
}
SIZES, SAMPLES = (20, 400, 20_000), 30


def samples(text, size, codec, chance):
    for _ in range(100 * SAMPLES):
        start = chance.randrange(len(text) - size)
        data = text[start : start + size].encode(codec, "ignore")
        if not data.decode(codec).isascii():
            yield data


def reads_right(data, codec, guess):
    try:
        return data.decode(guess).removeprefix("\ufeff") == data.decode(codec)
    except ValueError, LookupError, TypeError:
        return False


def main(corpora):
    chance, right, tried = random.Random(2), Counter(), Counter()
    for folder in sorted(filter(Path.is_dir, corpora.iterdir())):
        text = ""
        for path in sorted(folder.glob("*.xz"))[:4]:
            with lzma.open(path, "rt", encoding="utf-8") as file:
                text += file.read(150_000)
        for group, codecs in GROUPS.items():
            codec = codecs[folder.name == "ru"]
            for size in SIZES:
                for _, data in zip(
                    range(SAMPLES), samples(text, size, codec, chance), strict=False
                ):
                    tried[group, size] += 1
                    for name, detect in DETECTORS.items():
                        right[name, group, size] += reads_right(data, codec, detect(data))
    print("| |", " | ".join(GROUPS), "|")
    for name in DETECTORS:
        cells = (
            " / ".join(f"{100 * right[name, group, n] / tried[group, n]:.0f}" for n in SIZES)
            for group in GROUPS
        )
        print(f"| {name} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
