"""An opened model: its tokenizer, words and trie."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from foreword.prediction.model import model_file
from foreword.prediction.model.columns import Floats, Scores, section
from foreword.prediction.model.endings import Endings
from foreword.prediction.model.formation import Formation
from foreword.prediction.model.overlay import Overlay
from foreword.prediction.model.respelling import Phonetics
from foreword.prediction.model.sounds import SoundIndex
from foreword.prediction.model.trie import Trie
from foreword.prediction.model.word_list import UNKNOWN_ID, WordList
from foreword.prediction.text.languages import language_from, word_set
from foreword.prediction.text.tokens import Tokenizer, placed, stem_of

# Below this share of capitals, a word is also an ordinary one, as `may` and `march` are.
_ALWAYS_A_NAME = 0.9
_UNLISTED_SHARE = 1e-5


class Model:
    """An opened n-gram model. Read-only, and safe on any thread.

    The trie knows the `vocabulary`. `rare` words share the unknown token's probability. All but
    `overlays` is the base's.
    """

    def __init__(
        self, header: dict[str, Any], columns: model_file.Columns, overlays: Sequence[Overlay] = ()
    ) -> None:
        self.header, self.overlays = header, tuple(overlays)
        self.language: str = header["language"]
        # Without one, that the model lacks a word says little.
        self.has_dictionary = bool(header["dictionaries"])
        self.tokenizer = Tokenizer(language_from(self.language, header["rules"]))
        self.phonetics = Phonetics(self.tokenizer.language.sounds)
        self.vocabulary = WordList(section("vocabulary", columns))
        self.rare = WordList(section("rare", columns), is_seldom_read=True)
        self.rare_shares = Scores(section("rare_shares", columns)).unpacked()
        self.rare_shares.flags.writeable = False
        self.best_rare_share = float(self.rare_shares.max(initial=0))
        self.frequencies: Floats = columns["frequencies"]
        self.sounds = SoundIndex(section("sounds", columns), self.phonetics)
        self.styles = {
            style: Trie(section(f"styles.{style}", columns)) for style in header["styles"]
        }
        endings = section("endings", columns)
        self.endings = Endings(endings) if endings else None
        formation = section("formation", columns)
        self.formation = Formation(formation) if formation else None
        self.columns = columns
        self.trie = Trie(section("n-grams", columns))
        self._elided = word_set(self.tokenizer.language.elided)
        self.token_id = lru_cache(maxsize=8192)(self._token_id)

    def ids(self, tokens: Sequence[str]) -> list[int]:
        return [self.token_id(*place) for place in placed(tokens, previous="")]

    def style_frequencies(self, style: str) -> Floats:
        return Scores(section(f"style_frequencies.{style}", self.columns)).unpacked()

    def knows(self, word: str) -> bool:
        return self._known_form(word, False) is not None

    def is_right(self, word: str) -> bool:
        """Whether the model has it, or its stem, as a rightly spelled word."""
        if (known := self.token_id(word, False)) != UNKNOWN_ID:
            return not self.vocabulary.misspelt.item(known)
        if (row := self._rare_row(word)) is not None:
            return not self.rare.misspelt.item(row)
        return (stem := self.stem(word)) != word and self.is_right(stem)

    def stem(self, word: str) -> str:
        return stem_of(word, self._elided)

    def rare_share(self, word: str) -> float:
        """Of the unknown token's probability. 0 if it is none of the rare words."""
        row = self._rare_row(word)
        return 0 if row is None else self.rare_shares.item(row)

    def rate(self, word: str) -> float:
        """Its share of all tokens. A word that the model lacks counts as one of the rarest."""
        known = self.token_id(word, False)
        share = (self.rare_share(word) or _UNLISTED_SHARE) if known == UNKNOWN_ID else 1
        return float(self.frequencies.item(known) * share)

    def name_form(self, token: str) -> str:
        """A token in lower case, with the capitals that it nearly always has."""
        word = self.token_id(token, False)
        share = self.vocabulary.capital_shares(slice(word, word + 1)).item()
        usual = self.vocabulary.form(word)
        return usual if share >= _ALWAYS_A_NAME and usual.lower() == token else token

    def natural_form(self, token: str, case_neutral: bool) -> str:
        """The model's form of a word, unless the writer gives it capitals of their own."""
        if token.islower() or (case_neutral and token == token.capitalize()):
            return self._known_form(token, case_neutral) or token
        return token

    def _known_form(self, token: str, case_neutral: bool) -> str | None:
        if (word := self.token_id(token, case_neutral)) != UNKNOWN_ID:
            return self.vocabulary.form(word)
        row = self.rare.find(token, self.tokenizer.key(token), case_neutral)
        return None if row is None else self.rare.form(row)

    def _rare_row(self, word: str) -> int | None:
        return self.rare.find(word, self.tokenizer.key(word), False)

    def _token_id(self, token: str, case_neutral: bool) -> int:
        found = self.vocabulary.find(token, self.tokenizer.key(token), case_neutral)
        return UNKNOWN_ID if found is None else found
