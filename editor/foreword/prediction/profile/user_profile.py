"""The writer's profile: what was learned in one language, their choices, and how to change both."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import xxhash

from foreword.prediction.deep.setup import CHARACTERS_READ
from foreword.prediction.errors import ProfileError
from foreword.prediction.model.ngram_model import Model
from foreword.prediction.profile.store import Store, read_sealed, write_sealed
from foreword.prediction.profile.user_dictionary import UserDictionary
from foreword.prediction.profile.user_ngrams import UserNgrams
from foreword.prediction.text.languages import base_code
from foreword.prediction.text.learnable import learnable_line
from foreword.prediction.text.tokens import LINE, UNKNOWN, is_word, normalise, placed
from foreword.storage.files import clear_leftovers

# A shorter line, such as a sign-off, is meant to count each time that it is written.
_SHORTEST_PASSAGE = 12
_HABITS = ".habits"


class Profile:
    """Safe to change from another thread while suggestions go on."""

    def __init__(
        self, folder: Path | None, model: Model, is_misspelt: Callable[[str], bool]
    ) -> None:
        self._folder, self._model, self._is_misspelt = folder, model, is_misspelt
        self.problems: list[str] = []  # for the user; the caller clears it
        # Kept only in memory, so that the open document does not teach them again at once.
        self.forgotten: frozenset[str] = frozenset()
        # The end of the last documents, for deep suggestions to read. Also only in memory.
        self.recent = ""
        self._choices = Store(UserDictionary, folder and folder / "choices", self._report)
        self._language = base_code(model.language)
        self._habits = {self._language: self._open_habits(self._language)}

    @property
    def habits(self) -> UserNgrams:
        return self._habits[self._language].value

    @property
    def choices(self) -> UserDictionary:
        return self._choices.value

    def sync(self) -> None:
        """Take in what another running copy has learned."""
        self._choices.sync()
        self._habits[self._language].sync()

    def learn(self, documents: Iterable[str]) -> None:
        """Learns even while paused: this is for when the user asks."""
        read = [self._lines(document) for document in documents]

        def add(habits: UserNgrams) -> UserNgrams:
            seen = set(habits.digests.tolist())
            digests: list[int] = []

            def is_new(digest: int) -> bool:
                if digest in seen:
                    return False
                seen.add(digest)
                digests.append(digest)
                return True

            new = []
            for lines in read:
                if lines and is_new(_digest([LINE, *map(" ".join, lines)])):
                    kept = [t for t in lines if len(t) < _SHORTEST_PASSAGE or is_new(_digest(t))]
                    new.append([token for tokens in kept for token in (LINE, *tokens)][1:])
            if not new:
                return habits
            return habits.with_documents(list(filter(None, new)), digests).prepared()

        if any(read):
            self._habits[self._language].change(add)

    def remember(self, document: str) -> None:
        """A finished document shows the network how the next one may go."""
        if document := document[-CHARACTERS_READ:].strip():
            self.recent = f"{self.recent}{document}\n\n"[-CHARACTERS_READ:]

    def add_word(self, word: str) -> None:
        word = self._one_word(word)
        self.forgotten -= {word.lower()}
        self._choices.change(
            lambda old: replace(new := old.without(word), added=new.added | {word})
        )

    def forget(self, word: str) -> None:
        """Removes every trace of `word`. If it is written again later, it is learned again."""
        lower = normalise(word).lower()
        self.forgotten |= {lower}
        self.recent = ""
        self._choices.change(lambda old: replace(old.without(lower), never=old.never))
        for store in self._all_habits().values():
            store.change(
                lambda old: old.without(
                    lambda w: w.lower().removesuffix("'s") == lower or w.lower() == lower
                )
            )

    def never_suggest(self, word: str) -> None:
        lower = self._one_word(word).lower()
        self._choices.change(lambda old: replace(old.without(lower), never=old.never | {lower}))

    def suggest_again(self, word: str) -> None:
        lower = normalise(word).lower()
        self.forgotten -= {lower}
        self._choices.change(lambda old: replace(old, never=old.never - {lower}))

    def set_snippet(self, trigger: str, text: str) -> None:
        """Empty `text` removes the snippet."""
        if len(trigger.split()) != 1 or len(trigger) > 40:
            raise ProfileError("A snippet's abbreviation is 1 to 40 characters without spaces.")
        given = {trigger.strip().lower(): text}
        self._choices.change(
            lambda old: replace(
                old, snippets={k: v for k, v in {**old.snippets, **given}.items() if v}
            )
        )

    def set_paused(self, paused: bool) -> None:
        self._choices.change(lambda old: replace(old, paused=paused))

    def set_offers_offensive(self, offers: bool) -> None:
        self._choices.change(lambda old: replace(old, offers_offensive=offers))

    def erase(self) -> None:
        """Everything, in every language, and damaged files that were set aside."""
        self.recent = ""
        self._choices.change(lambda old: UserDictionary(paused=old.paused))
        for store in self._all_habits().values():
            store.change(lambda _: UserNgrams())
        for aside in self._folder.glob("*.damaged-*") if self._folder else ():
            aside.unlink(missing_ok=True)

    def export_to(self, path: Path) -> None:
        habits = {code: store.value.to_stored() for code, store in self._all_habits().items()}
        try:
            clear_leftovers([path])
            write_sealed(path, {"choices": self.choices.to_stored(), "habits": habits})
        except OSError as error:
            raise ProfileError(f"Cannot write {path}: {error.strerror}") from error

    def import_from(self, path: Path) -> None:
        """Adds an exported profile to this one."""
        try:
            choices, habits = read_sealed(path, _parse_export)
        except OSError as error:
            raise ProfileError(f"Cannot read {path}: {error.strerror}") from error
        self._choices.change(lambda old: old.merged(choices))
        for code, theirs in habits.items():
            store = self._all_habits().get(code) or self._habits.setdefault(
                code, self._open_habits(code)
            )
            store.change(lambda old, theirs=theirs: old.merged(theirs))  # type: ignore[misc]

    def _open_habits(self, code: str) -> Store[UserNgrams]:
        return Store(UserNgrams, self._folder and self._folder / f"{code}{_HABITS}", self._report)

    def _all_habits(self) -> dict[str, Store[UserNgrams]]:
        for path in self._folder.glob(f"*{_HABITS}") if self._folder else ():
            if path.stem not in self._habits:
                self._habits[path.stem] = self._open_habits(path.stem)
            self._habits[path.stem].sync()
        return self._habits

    def _report(self, problem: str) -> None:
        if problem not in self.problems:
            self.problems.append(problem)

    def _one_word(self, text: str) -> str:
        tokens = self._model.tokenizer.tokens(text)[1:]
        if len(tokens) != 1 or not is_word(tokens[0]):
            raise ProfileError(f"“{text}” is not one word. For other text, make a snippet.")
        return tokens[0]

    def _lines(self, document: str) -> list[list[str]]:
        """Each line's tokens as they are stored."""
        added = {word.lower() for word in self.choices.added}
        stored: dict[tuple[str, bool], str] = {}
        lines = []
        for line in document.splitlines():
            tokens = learnable_line(line, self._model.tokenizer)
            places = placed(tokens)
            for token, neutral in places:
                if (token, neutral) not in stored:
                    form = self._model.natural_form(token, neutral)
                    unwanted = (
                        is_word(form)
                        and form.lower() not in added
                        and (form.lower() in self.forgotten or self._is_misspelt(form))
                    )
                    stored[token, neutral] = UNKNOWN if unwanted else form
            if tokens:
                lines.append([stored[place] for place in places])
        return lines


def _digest(parts: list[str]) -> int:
    return xxhash.xxh3_64_intdigest(" ".join(parts).encode(errors="replace"))


def _parse_export(stored: dict[str, Any]) -> tuple[UserDictionary, dict[str, UserNgrams]]:
    habits = {code: UserNgrams.from_stored(one) for code, one in dict(stored["habits"]).items()}
    if not all(code.isalpha() for code in habits):
        raise ValueError("a language code names a file")
    return UserDictionary.from_stored(stored["choices"]), habits
