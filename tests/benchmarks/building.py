"""The builder against KenLM, whose lmplz, build_binary and query must be on PATH.

Usage: building.py agreement CORPUS FOLDER     perplexity of the two unpruned models
       building.py synthetic MILLIONS FOLDER   time and memory on text whose n-grams keep growing
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
from peak import run
from setting import MissingError, Row

from foreword.prediction.model.opening import open_model

BUILDER = [sys.executable, "-m", "foreword_builder"]
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def show(name, seconds, peak):
    print(f"{name:10} {seconds:7.1f} s  {peak / 1e9:.2f} GB", flush=True)
    return seconds


def tokenize(model, text, tokens):
    # KenLM keeps <unk> for itself.
    with (
        tokens.open("wb") as file,
        subprocess.Popen([*BUILDER, "tokenize", model, text], stdout=subprocess.PIPE) as ours,
    ):
        file.writelines(line.replace(b"<unk>", b"<rare>") for line in ours.stdout)
    return tokens


def rows(setting):
    if not shutil.which("lmplz"):
        raise MissingError("KenLM's lmplz and build_binary on PATH")
    model, tokens, arpa, trie = (
        setting.folder / name for name in ("b.fwm", "b.txt", "arpa", "trie")
    )
    seconds, peak = run([*BUILDER, "build", setting.corpus, "-o", model], **QUIET)
    tokenize(model, setting.corpus, tokens)
    estimate = [
        "lmplz",
        "-o",
        "5",
        "-S",
        "2G",
        "--prune",
        *"01122",
        "--text",
        tokens,
        "--arpa",
        arpa,
    ]
    pack = ["build_binary", "-S", "2G", "-q", "8", "-b", "8", "-a", "22", "trie"]
    estimating, packing = run(estimate, **QUIET), run([*pack, arpa, trie], **QUIET)
    yield Row("Build, raw text against tokenized", seconds, estimating[0] + packing[0], "s", 0.4)
    yield Row("Build, peak memory", peak / 1e9, max(estimating[1], packing[1]) / 1e9, "GB")

    # KenLM packs the very n-grams that Foreword kept. The builder replaces no file but its own.
    arpa.unlink()
    run([*BUILDER, "build", setting.corpus, "-o", model, "--arpa", arpa], **QUIET)
    run([*pack, arpa, trie], **QUIET)
    ngrams = sum(open_model(model).trie.ngram_counts)
    sizes = (path.stat().st_size / ngrams for path in (model, trie))
    yield Row("Bytes for each n-gram, whole file", *sizes, "B", 1)


def agreement(corpus, folder):
    model, ours, theirs = folder / "a.fwm", folder / "ours.arpa", folder / "theirs.arpa"
    whole = ["--min-run-count=1", "--vocabulary=9999999", "--max-size-mb=4000", "--memory=16G"]
    run([*BUILDER, "build", corpus, "-o", model, "--arpa", ours, "--test=0.05", *whole], **QUIET)
    test = tokenize(model, folder / "a.test.txt", folder / "test.tokens")
    held_out = set((folder / "a.test.txt").read_text(encoding="utf-8").splitlines())
    lines = Path(corpus).read_text(encoding="utf-8").splitlines()
    (folder / "train.txt").write_text(
        "\n".join(one for one in lines if one.strip() not in held_out), encoding="utf-8"
    )
    train = tokenize(model, folder / "train.txt", folder / "train.tokens")
    run(["lmplz", "-o", "5", "-S", "2G", "--text", train, "--arpa", theirs], **QUIET)
    for arpa in (ours, theirs):
        with test.open() as file:
            said = subprocess.run(
                ["query", "-v", "summary", arpa],
                stdin=file,
                capture_output=True,
                text=True,
                check=True,
            )
        print(arpa.stem, *re.findall(r"Perplexity.*", said.stdout))


def synthetic(millions, folder):
    """Each word follows from the one before it, or is drawn from a law with a long tail."""
    chance, types = np.random.default_rng(1), 3_000_000
    letters = np.array(list("abcdefghijklmnopqrstuvwxyz"))
    digits = np.arange(types)[:, np.newaxis] // 26 ** np.arange(5) % 26
    words = np.strings.rstrip(letters[digits].view("U5").ravel(), "a").astype(object) + "a"
    text = folder / f"synthetic-{millions}.txt"
    with text.open("w") as file:
        for _ in range(int(millions)):
            ids = (chance.pareto(0.45, 10**6) * 6 % types).astype(np.int64)
            follows = chance.random(10**6) < 0.3
            ids[follows] = (np.roll(ids, 1)[follows] * 7 + 1) % 5000
            file.writelines(" ".join(line) + "\n" for line in words[ids].reshape(-1, 25).tolist())
    build = [*BUILDER, "build", text, "--language=en", "-o", folder / "synthetic.fwm"]
    show(f"{millions} M", *run(build, stdout=subprocess.DEVNULL))
    text.unlink()


if __name__ == "__main__":
    benchmark, what, where = sys.argv[1:]
    {"agreement": agreement, "synthetic": synthetic}[benchmark](what, Path(where))
