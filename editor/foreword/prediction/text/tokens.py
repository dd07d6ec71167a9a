"""The one tokenizer and normaliser, for training, learning and look-up.

Text is cut at white space into chunks, and a chunk's tokens depend on that chunk alone. So the
builder works out each distinct chunk once, and the predictor need only read the last few.

A token is a word, which starts with a letter and keeps its case, or a mark: punctuation or a
class such as `<number>`. Marks are context and are never offered. Nothing visible is dropped, so
words that were apart never become neighbours.
"""

import unicodedata
from collections.abc import Collection, Sequence
from functools import lru_cache

import regex

from foreword.prediction.text.chunks import LONGEST_CHUNK
from foreword.prediction.text.languages import Language, word_set

TOKENIZER_VERSION = 1
LONGEST_WORD = 40

LINE = "<line>"
UNKNOWN = "<unknown>"
NUMBER = "<number>"
YEAR = "<year>"
CODE = "<code>"
URL = "<url>"
EMAIL = "<email>"
HANDLE = "<handle>"
HASHTAG = "<hashtag>"
SYMBOL = "<symbol>"
ABBREVIATION_DOT = "<dot>"
HYPHEN = "<hyphen>"
OPEN_QUOTE = "“"
CLOSE_QUOTE = "”"

SENTENCE_ENDS = frozenset({LINE, ".", "!", "?", ".”", "!”", "?”"})
# A capital after one of these says nothing about the word's own case.
CASE_NEUTRAL = SENTENCE_ENDS | {OPEN_QUOTE, ":", "…", "—", "*", "¿", "¡", SYMBOL, HANDLE}

APOSTROPHES = "'’ʼ‘´`"
_QUOTES = APOSTROPHES + '"“”„‚«»‹›'
_CLOSING = '.,;:!?)"”'
_LETTERS = r"\p{L}[\p{L}\p{M}]*+"
_ALPHANUMERIC = r"[\p{L}\p{M}\p{N}_]"
_ADDRESS_END = rf"(?=[.,;:!?…)\]>{_QUOTES}]*+$)"
WORD_PATTERN = rf"{_LETTERS}(?:[{APOSTROPHES}\xad]{_LETTERS})*+"

_TOKEN = regex.compile(
    rf"""
      (?P<plain>[A-Za-z]{{2,{LONGEST_WORD}}}+(?=[{_CLOSING}]*+$))  # most words end here
    | (?P<url>(?i:[a-z][a-z+]*+://|www\.).*?{_ADDRESS_END})
    | (?P<email>{_ALPHANUMERIC}[\w.+%'-]*+@(?:[\w-]++(?:\.[\w-]++)*+)?)
    | (?P<handle>@{_ALPHANUMERIC}++)
    | (?P<hashtag>\#\p{{L}}{_ALPHANUMERIC}*+)
    | (?P<dotted>(?:\p{{L}}\.){{2,}}+(?!\w)|Ph\.D\.|\p{{L}}(?:\.\p{{L}})++(?![\w.]))
    | (?P<domain>\p{{L}}[\w-]*+(?:\.\p{{Ll}}[\w-]*+)++(?:/.*?{_ADDRESS_END})?)
    | (?P<number>\p{{N}}++(?:[.,:/-]\p{{N}}++)*+(?!{_ALPHANUMERIC}))
    | (?P<word>{WORD_PATTERN}(?![\p{{N}}]|_\w))
    | (?P<code>[\p{{L}}\p{{N}}]{_ALPHANUMERIC}*+(?:[.,:'’]\p{{N}}{_ALPHANUMERIC}*+|['’]s\b)*+)
    | (?P<ellipsis>\.{{2,}}+(?![!?])|…++)
    | (?P<emoticon>[:;=]-?[()DPp]++(?!\w)|<3++)
    | (?P<end>[.!?]++(?:[{_QUOTES})\]]++(?!\w))?)
    | (?P<quote>[{_QUOTES}]++)
    | (?P<dash>\p{{Pd}}++)
    | (?P<punctuation>[\p{{P}}\p{{Sc}}+=<>|])
    | (?P<invisible>\p{{Cf}}++)
    | (?P<symbol>[^\p{{L}}\p{{N}}\p{{P}}\p{{Sc}}´`]++)
    """,
    regex.VERBOSE,
)
_CLASSES = {
    "url": URL,
    "domain": URL,
    "email": EMAIL,
    "handle": HANDLE,
    "hashtag": HASHTAG,
    "code": CODE,
    "ellipsis": "…",
    "emoticon": SYMBOL,
    "symbol": SYMBOL,
}
_PLAIN_APOSTROPHES = str.maketrans(dict.fromkeys(APOSTROPHES, "'") | {"\xad": None})


def is_word(token: str) -> bool:
    return token[0].isalpha()


def without_possessive(word: str) -> str:
    return word.removesuffix("'s") or word


def stem_of(word: str, elided: Collection[str]) -> str:
    """Without what an apostrophe joins to any word: `'s` behind it, or `l'` before it."""
    first, _, rest = word.partition("'")
    return rest if rest and first.lower() in elided else without_possessive(word)


def placed(tokens: Sequence[str], previous: str = LINE) -> list[tuple[str, bool]]:
    """Each token, and whether a capital on it may be owed to its place."""
    pairs = zip([previous, *tokens], tokens, strict=False)
    return [(token, before in CASE_NEUTRAL) for before, token in pairs]


def normalise(word: str) -> str:
    """The spelling under which a word is stored: composed, with a straight apostrophe."""
    if word.isascii() and "`" not in word:
        return word
    return unicodedata.normalize("NFKC", word.translate(_PLAIN_APOSTROPHES))


class Tokenizer:
    """The splitter of one language's text into tokens."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self._abbreviations = word_set(self.language.abbreviations)
        self.cached_chunk = lru_cache(maxsize=20_000)(self.chunk)
        self._cached_scan = lru_cache(maxsize=1024)(self._scan)

    def tokens(self, text: str) -> list[str]:
        """The tokens of `text`, with LINE before each line that holds any."""
        tokens = []
        for line in text.splitlines():
            if chunks := line.split():
                tokens.append(LINE)
                for chunk in chunks:
                    tokens += self.cached_chunk(chunk)
        return tokens

    def chunk(self, chunk: str) -> tuple[str, ...]:
        """The tokens of a run of text without white space."""
        if len(chunk) > LONGEST_CHUNK:
            return (CODE,)
        word = chunk.rstrip(_CLOSING)
        if word.isascii() and word.isalpha() and 1 < len(word) <= LONGEST_WORD:
            # Of the word, the marks after it need to know only whether it is an abbreviation.
            stand_in = "A" if word.lower() in self._abbreviations else "I"
            return (word, *self._cached_scan(chunk[len(word) :], stand_in))
        return self._scan(chunk)

    def key(self, word: str) -> str:
        """What a word is looked up by: no case, accents or apostrophes. Marks have no key."""
        if word.isascii() and word.isalpha():
            return word.lower()
        if not is_word(word):
            return ""
        folded = word.casefold().replace("'", "")
        if folded.isascii():
            return folded
        own, ligatures = self.language.own_letters, self.language.ligatures
        return "".join(
            letter if letter in own else ligatures.get(letter) or _without_accent(letter)
            for letter in folded
        )

    def _scan(self, text: str, previous: str | None = None) -> tuple[str, ...]:
        tokens = []
        # Letting go of Python's lock for so short a match costs more than the match.
        for match in _TOKEN.finditer(text, concurrent=False):
            if match.lastgroup != "invisible":
                tokens.append(previous := self._token(match, previous))
        return tuple(tokens)

    def _token(self, match: regex.Match[str], previous: str | None) -> str:
        text = match[0]
        match match.lastgroup:
            case "plain":
                return text
            case "word":
                word = normalise(text)
                return word if len(word) <= LONGEST_WORD and _is_one_word(word) else CODE
            case "number":
                return YEAR if len(text) == 4 and text[:2] in ("18", "19", "20") else NUMBER
            case "dotted":
                return f"<{text.lower().rstrip('.')}.>"
            case "end":
                if text[0] == "." and previous and self._is_abbreviation(previous):
                    return ABBREVIATION_DOT
                stop = "?" if "?" in text else "!" if "!" in text else "."
                return stop if text[-1] in ".!?" else stop + CLOSE_QUOTE
            case "quote":
                follows_text = match.string[match.end() : match.end() + 1].isalnum()
                opens = previous in (None, "(", "[") or (follows_text and not is_word(previous))
                opens &= text[0] not in self.language.closing_quotes
                return OPEN_QUOTE if opens else CLOSE_QUOTE
            case "dash":
                return HYPHEN if previous and text in "-‐‑" else "—"
            case kind:
                return _CLASSES.get(kind or "", text)

    def _is_abbreviation(self, token: str) -> bool:
        if token == NUMBER:
            return self.language.dotted_ordinals
        is_initial = len(token) == 1 and token.isupper() and token != "I"
        return is_initial or token.lower() in self._abbreviations


def _is_one_word(word: str) -> bool:
    # Normalising expands a few ligatures into several words, or into a space and an accent.
    return is_word(word) and " " not in word


@lru_cache(maxsize=4096)
def _without_accent(letter: str) -> str:
    parts = unicodedata.normalize("NFD", letter)
    return "".join(part for part in parts if not "\u0300" <= part <= "\u036f")
