"""Asks a spell checker which of our words are right. None of its own lists is read."""

import os
import subprocess
from collections.abc import Iterable, Sequence

from foreword.prediction.text.languages import Language
from foreword_builder.errors import BuildError
from foreword_builder.recipe import Checker

_PACKAGES = {"hunspell": "hunspell", "voikko": "libvoikko-dev"}


def accepted(checkers: Sequence[Checker], words: Iterable[str], language: Language) -> set[str]:
    """Those that any of the checkers takes for right, just as they are written."""
    # A checker passes over a word in another alphabet in silence.
    letters = {*language.letters, "'"}
    asked = {word for word in words if not language.letters or letters.issuperset(word.lower())}
    wrong = asked
    for checker in checkers:
        wrong = _rejected(checker, sorted(wrong))
    return asked - wrong


def _rejected(checker: Checker, words: list[str]) -> set[str]:
    is_voikko = checker.program == "voikko"
    command = ["voikkospell"] if is_voikko else ["hunspell", "-L", "-i", "utf-8"]
    try:
        result = subprocess.run(
            [*command, "-d", checker.dictionary],
            input="".join(f"{word}\n" for word in words),
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {"LC_ALL": "C.UTF-8"},
        )
    except OSError as error:
        raise BuildError(
            f"Cannot run {command[0]}: {error.strerror}. Debian has it in the package "
            f"{_PACKAGES[checker.program]}"
        ) from error
    if result.returncode:
        raise BuildError(f"{command[0]} failed with {checker.dictionary}: {result.stderr.strip()}")
    lines = result.stdout.splitlines()
    return {line[3:] for line in lines if line.startswith("W: ")} if is_voikko else set(lines)
