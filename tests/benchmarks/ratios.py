"""Runs the benchmarks, and prints each figure beside a baseline from the same run."""

import argparse
import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))
from setting import MissingError, Setting

from ui.desktop import Desktop

PARTS = (
    *("suggesting", "proofreading", "window", "deep", "starting"),
    *("commands", "reading", "scaling", "on_a_base", "building"),
)


def show(row):
    ratio = row.ours / row.baseline
    target = "" if row.most is None else f"{row.most:.3g}" + " missed" * (ratio > row.most)
    ours, baseline = (f"{value:.{3 if value < 100 else 4}g} {row.unit}" for value in row[1:3])
    print(
        f"| {row.name:54} | {ours:>10} | {baseline:>10} | {ratio:6.3g} | {target:11} |", flush=True
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder of English text, 10 MB or more")
    parser.add_argument("writers", type=Path, nargs="+", help="texts that are not in the model")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    arguments = parser.parse_args()
    print(f"| {'What':54} | {'Foreword':>10} | {'Baseline':>10} |  Ratio | {'Target':11} |")
    print(f"| {'-' * 54} | {'-' * 9}: | {'-' * 9}: | -----: | {'-' * 11} |")
    with tempfile.TemporaryDirectory() as folder:
        setting = Setting(arguments.corpus.resolve(), arguments.writers, Path(folder))
        desktop = Desktop(setting.folder)
        os.environ.pop("WAYLAND_DISPLAY", None)
        os.environ.update(desktop.environment)
        # Users' Python keeps its bytecode.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        try:
            for part in arguments.only:
                try:
                    for row in import_module(part).rows(setting):
                        show(row)
                except MissingError as error:
                    print(f"| Not measured: {part} needs {error} | | | | |")
        finally:
            desktop.close()


if __name__ == "__main__":
    main()
