"""The user's profile, across all languages, and every way to change it."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from foreword.prediction.errors import ProfileError
from foreword.prediction.profile.ngram_files import NgramFiles
from foreword.prediction.profile.store import Store, read_sealed, write_sealed
from foreword.prediction.profile.typing_record import TypingRecord
from foreword.prediction.profile.user_dictionary import UserDictionary
from foreword.prediction.profile.user_ngrams import TokenPassage, UserNgrams
from foreword.prediction.text.context_window import RECENT_CHARACTERS
from foreword.prediction.text.languages import language_for
from foreword.prediction.text.tokens import Tokenizer, is_word, normalise, without_possessive
from foreword.storage.files import clear_leftovers
from foreword.storage.versioned import DAMAGE, SET_ASIDE, NewerFormatError, checked

_LONGEST_TRIGGER = 40


class Profile:
    """All that Foreword knows of one user: their dictionary, and their n-grams in each language.

    One thread at a time changes it. Each part is replaced whole, so any thread may read.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self.problems: list[str] = []  # for the user; the caller clears it
        # In memory only. Open documents may still hold these words, and must not bring them back.
        self.forgotten: frozenset[str] = frozenset()
        # In memory only: by language, the end of the last documents, for deep suggestions.
        self.recent: dict[str, str] = {}
        self._dictionary = Store(UserDictionary, folder and folder / "choices", self._report)
        self._typing = Store(TypingRecord, folder and folder / "typing", self._report)
        self._ngrams = NgramFiles(folder, self._report)
        self._erasure = self.dictionary.erasure
        # How often another process was found to have erased something.
        self.outside_erasures = 0

    @property
    def dictionary(self) -> UserDictionary:
        return self._dictionary.value

    @property
    def typing(self) -> TypingRecord:
        return self._typing.value

    @property
    def is_stale(self) -> bool:
        """Whether another process has changed the dictionary, or erased. Cheap enough for a key."""
        return self._dictionary.is_stale

    @property
    def can_take_back_import(self) -> bool:
        return self._ngrams.has_import

    def ngrams(self, language: str) -> UserNgrams:
        return self._ngrams.of(language)

    def word_uses(self) -> dict[str, float]:
        """In all the languages that `sync` has found."""
        uses: dict[str, float] = {}
        for ngrams in self._ngrams.by_language().values():
            for word, count in ngrams.word_uses().items():
                uses[word] = uses.get(word, 0) + count
        return uses

    def sync(self) -> None:
        """Takes in what another process has changed, and saves what could not be saved before."""
        self._dictionary.sync()
        self._notice_outside_erasure()
        self._ngrams.sync()
        self._typing.sync()

    def learn(
        self, language: str, passages: Sequence[TokenPassage], *, imported: bool = False
    ) -> None:
        """Learns even while paused: that is for the caller to mind."""
        if any(passage.lines for passage in passages):
            self._ngrams.change(language, lambda old: old.with_passages(passages), imported)
        if self.forgotten:
            self.forgotten -= {word.lower() for word in self.ngrams(language).words}

    def note_typing(self, record: TypingRecord) -> None:
        if record != TypingRecord():
            self._typing.change(lambda old: old.then(record))

    def remember(self, language: str, document: str) -> None:
        """A finished document shows the network how the next one may go."""
        if document := document[-RECENT_CHARACTERS:].strip():
            earlier = self.recent.get(language, "")
            self.recent = self.recent | {language: f"{earlier}{document}\n\n"[-RECENT_CHARACTERS:]}

    def begin_import(self) -> None:
        """From here on, what is learned as `imported` can be taken back together."""
        self._ngrams.keep_import()

    def take_back_import(self) -> None:
        self._ngrams.take_back_import()

    def add_word(self, word: str) -> None:
        word = _one_word(word)
        self.forgotten -= {word.lower()}
        self._change(lambda old: replace(new := old.without(word), added=new.added | {word}))

    def forget(self, word: str) -> None:
        """Removes every trace of `word`. If it is written again later, it is learned again."""
        stem = without_possessive(normalise(word).lower())
        self._erase(lambda old: replace(old.without(word).without(stem), never=old.never))
        self.forgotten |= {stem}
        self._ngrams.change_all(
            lambda old: old.without(lambda other: without_possessive(other.lower()) == stem)
        )

    def never_suggest(self, word: str) -> None:
        lower = _one_word(word).lower()
        self._change(lambda old: replace(old.without(lower), never=old.never | {lower}))

    def suggest_again(self, word: str) -> None:
        lower = normalise(word).lower()
        self.forgotten -= {lower}
        self._change(lambda old: replace(old, never=old.never - {lower}))

    def set_snippet(self, trigger: str, text: str) -> None:
        """Empty `text` removes the snippet."""
        if len(trigger.split()) != 1 or len(trigger) > _LONGEST_TRIGGER:
            raise ProfileError(
                f"A snippet's abbreviation is 1 to {_LONGEST_TRIGGER} characters without spaces."
            )
        given = {trigger.strip().lower(): text}
        self._change(
            lambda old: replace(
                old, snippets={k: v for k, v in (old.snippets | given).items() if v}
            )
        )

    def set_paused(self, paused: bool) -> None:
        self._change(lambda old: replace(old, paused=bool(paused)))

    def set_offers_offensive(self, offers: bool) -> None:
        self._change(lambda old: replace(old, offers_offensive=bool(offers)))

    def erase(self) -> None:
        """Everything, in every language."""
        self._erase(lambda old: UserDictionary(paused=old.paused))
        self.forgotten = frozenset()
        self._typing.remove()
        self._ngrams.keep_import()
        self._ngrams.change_all(lambda _: UserNgrams())

    def export_to(self, path: str | Path) -> None:
        self.sync()
        habits = {code: ngrams.to_stored() for code, ngrams in self._ngrams.by_language().items()}
        try:
            clear_leftovers([Path(path)])
            write_sealed(Path(path), {"choices": self.dictionary.to_stored(), "habits": habits})
        except OSError as error:
            raise ProfileError(f"Cannot write {path}: {error.strerror}") from error

    def import_from(self, path: str | Path) -> None:
        """Adds an exported profile to this one."""
        try:
            dictionary, ngrams = _parse_export(read_sealed(Path(path)))
        except OSError as error:
            raise ProfileError(f"Cannot read {path}: {error.strerror}") from error
        except NewerFormatError as error:
            raise ProfileError(str(error)) from error
        except DAMAGE as error:
            raise ProfileError(f"{path} is damaged or is not a Foreword profile") from error
        self._change(lambda old: old.merged(dictionary))
        self.forgotten = frozenset()
        for code, theirs in ngrams.items():
            self._ngrams.change(code, theirs.merged_into)

    def _change(self, change: Callable[[UserDictionary], UserDictionary]) -> None:
        self._dictionary.change(change)
        self._notice_outside_erasure()

    def _erase(self, change: Callable[[UserDictionary], UserDictionary]) -> None:
        self.sync()
        self._erasure = erasure = os.urandom(8).hex()
        self._change(lambda old: replace(change(old), erasure=erasure))
        self.recent = {}
        # No word can be taken out of a damaged file.
        for aside in self._folder.glob(f"*{SET_ASIDE}*") if self._folder else ():
            aside.unlink(missing_ok=True)

    def _notice_outside_erasure(self) -> None:
        """Which word went is not stored, so all that is not yet on disk goes."""
        if self.dictionary.erasure != self._erasure:
            self._erasure = self.dictionary.erasure
            self.outside_erasures += 1
            self.recent, self.forgotten = {}, frozenset()
            self._ngrams.drop_unsaved()

    def _report(self, problem: str) -> None:
        if problem not in self.problems:
            self.problems.append(problem)


def _one_word(text: str) -> str:
    tokens = Tokenizer(language_for("und")).tokens(text)[1:]
    if len(tokens) != 1 or not is_word(tokens[0]):
        raise ProfileError(f"“{text}” is not one word. For other text, make a snippet.")
    return tokens[0]


def _parse_export(stored: dict[str, Any]) -> tuple[UserDictionary, dict[str, UserNgrams]]:
    habits = checked(dict[str, dict[str, Any]], stored["habits"])
    if not all(code.isalpha() for code in habits):
        raise ValueError("a language code names a file")
    ngrams = {code: UserNgrams.from_stored(one) for code, one in habits.items()}
    return UserDictionary.from_stored(stored["choices"]), ngrams
