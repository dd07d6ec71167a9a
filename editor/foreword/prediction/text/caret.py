"""Reads the text before the caret: the word being typed, and what leads up to it."""

from collections.abc import Sequence
from typing import NamedTuple

import regex

from foreword.prediction.text import tokens as marks
from foreword.prediction.text.chunks import LONGEST_CHUNK, last_chunk
from foreword.prediction.text.tokens import APOSTROPHES, LINE, Tokenizer, is_word, normalise

# The longest context, five tokens, fits in this with room to spare.
_CHARACTERS_READ = 400
_CHUNKS_READ = 7
_TYPED_WORD = regex.compile(rf"(?r)(?:\p{{L}}[\p{{L}}\p{{M}}]*[{APOSTROPHES}\xad]?)+\Z")
_REST_OF_WORD = regex.compile(rf"(?:[{APOSTROPHES}\xad]?\p{{L}}|\p{{M}})+")
_WORD = regex.compile(marks.WORD_PATTERN)
_WANTS_A_SPACE = marks.SENTENCE_ENDS | {",", ";", ":", ")", "]", "%", "…", marks.CLOSE_QUOTE}
_OPENERS = (marks.OPEN_QUOTE, "(", "[", "¿", "¡")
# Markdown's headings and quotations.
_LINE_MARKS = frozenset("#>")
_TOP_LEVEL_DOMAINS = (
    "com",
    "org",
    "net",
    "edu",
    "gov",
    "info",
    "html",
    "txt",
    "pdf",
    "de",
    "fi",
    "ru",
)
_AFTER_FULL_STOP = regex.compile(r"[^\p{L}\p{N}@/]*(\p{L}{2,}\.)\p{Ll}+")
_JOINERS = (*_OPENERS, marks.HYPHEN, "—", "/", "*", "_", "&")


class Caret(NamedTuple):
    """The word being typed, and the tokens that lead up to it."""

    context: tuple[str, ...]  # the tokens before the typed word, back to the line's start at most
    typed: str  # as it stands in the text
    # Of the text without white space that touches the caret: its length, and its part of `context`.
    chunk_length: int
    chunk_tokens: int = 0
    needs_space: bool = False  # the caret touches punctuation that a space should follow

    @property
    def starts_sentence(self) -> bool:
        last = self.context[-1]
        if (
            last in _LINE_MARKS
            and self.context[0] == LINE
            and _LINE_MARKS.issuperset(self.context[1:])
        ):
            return True
        if last in _OPENERS:
            quotes_speech = last == marks.OPEN_QUOTE and self.context[-2] in (",", ":")
            return self.context[-2] in marks.SENTENCE_ENDS or (quotes_speech and not self.typed)
        return last in marks.SENTENCE_ENDS

    @property
    def follows_exclamation(self) -> bool:
        """After a quoted question or cry, the sentence may go on: `“Why?” asked Tom`."""
        return self.context[-1] in ("?”", "!”")

    @property
    def case_neutral(self) -> bool:
        return self.context[-1] in marks.CASE_NEUTRAL or self.starts_sentence


def read_caret(text: str, tokenizer: Tokenizer) -> Caret | None:
    """None where no word belongs: inside a number, an address, a handle and the like."""
    tail = text[-_CHARACTERS_READ:]
    line = (tail[tail.rfind("\n") + 1 :] + "x").splitlines()[-1][:-1]
    chunks = line.rsplit(None, _CHUNKS_READ)
    whole_line = len(chunks) <= _CHUNKS_READ and (len(line) < len(tail) or len(tail) == len(text))
    if touching := last_chunk(line):
        chunks.pop()
    if len(touching) > LONGEST_CHUNK:
        return None

    context = [LINE] if whole_line else [marks.UNKNOWN]
    for chunk in chunks if whole_line else chunks[1:]:
        context += tokenizer.cached_chunk(chunk)
    if touching.isascii() and touching.isalpha() and len(touching) <= marks.LONGEST_WORD:
        return Caret(tuple(context), touching, len(touching))

    if typed := _TYPED_WORD.search(touching):
        if _starts_sentence_without_space(touching, typed[0]):
            before = list(tokenizer.cached_chunk(touching[: typed.start()]))
            return Caret((*context, *before), typed[0], len(touching), len(before), True)
        # A further letter shows whether this is a word at all, and keeps `isn'` in one piece.
        *before, last = tokenizer.chunk(touching + "x" * (typed[0][-1] in APOSTROPHES))
        if not last.startswith(normalise(typed[0])) or not is_word(last):
            return None
        needs_space = _needs_space(before, tokenizer)
        return Caret((*context, *before), typed[0], len(touching), len(before), needs_space)

    closing = tokenizer.cached_chunk(touching) if touching else ()
    if not closing or closing[-1] in _JOINERS or _takes_ending(closing, tokenizer):
        return Caret((*context, *closing), "", len(touching), len(closing))
    in_number = closing[-2:-1] == (marks.NUMBER,) and touching[-1] in ".,:"
    if touching.endswith(".") or closing[-1] in _WANTS_A_SPACE or closing[-1] == marks.SYMBOL:
        caret = Caret((*context, *closing), "", len(touching), len(closing), needs_space=True)
        return None if in_number else caret
    return None


def _starts_sentence_without_space(chunk: str, typed: str) -> bool:
    """`help.c` may be a new sentence. `example.or` is on its way to an address."""
    is_address = chunk.startswith("www.") or (
        len(typed) > 1 and any(domain.startswith(typed) for domain in _TOP_LEVEL_DOMAINS)
    )
    return not is_address and bool(_AFTER_FULL_STOP.fullmatch(chunk))


def _needs_space(before: Sequence[str], tokenizer: Tokenizer) -> bool:
    """Whether the tokens that touch a word's start should be parted from it."""
    follows_text = any(is_word(token) or token.startswith("<") for token in before[:-1])
    if not follows_text or before[-1] not in _WANTS_A_SPACE or before[-1] == "…":
        return False
    # Not `friend(s)hip`.
    return not _takes_ending(before, tokenizer) and not (
        before[-1] in ")]" and is_word(before[0]) and "(" in before
    )


def _takes_ending(tokens: Sequence[str], tokenizer: Tokenizer) -> bool:
    """As Finnish `EU:` and `5:` do."""
    if len(tokens) < 2 or tokens[-1] != ":" or not tokenizer.language.colon_joins_endings:
        return False
    return tokens[-2].isupper() or len(tokens[-2]) <= 2 or not is_word(tokens[-2])


def rest_of_word(after: str) -> str:
    """The part of a word that lies at the start of the text after the caret."""
    rest = _REST_OF_WORD.match(after)
    return rest[0] if rest else ""


def word_near(before: str, after: str) -> str:
    """The word that the caret is in, or else the last one before it."""
    words = _WORD.findall(before[-_CHARACTERS_READ:] + rest_of_word(after))
    return words[-1] if words else ""
