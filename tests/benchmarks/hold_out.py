"""Split a corpus folder into train/ and held-out/, so that tuning never sees its own test.

Usage: hold_out.py CORPUS_FOLDER OUTPUT_FOLDER

Every 40th run of about 1,500 words is held out. Runs end with a document where the corpus marks
those, so that adaptation can be measured on them too.
"""

import lzma
import sys
from pathlib import Path

RUN_WORDS = 1500
ONE_IN = 40


def split(text):
    train, held_out = [], []
    run = words = 0
    has_documents = text.count("\n\n") > 20
    for line in text.splitlines(keepends=True):
        (held_out if run % ONE_IN == 3 else train).append(line)
        words += len(line.split())
        if words >= RUN_WORDS and (line == "\n" or not has_documents):
            run, words = run + 1, 0
    return "".join(train), "".join(held_out)


def main(corpus, output):
    for path in sorted(corpus.glob("*.txt.xz")):
        parts = split(lzma.decompress(path.read_bytes()).decode())
        for folder, text in zip(("train", "held-out"), parts, strict=True):
            (output / folder).mkdir(parents=True, exist_ok=True)
            (output / folder / path.stem).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
