"""Each language's conventions for marks, and whether a quote or a Markdown mark opens or closes."""

from dataclasses import dataclass, field

from foreword.prediction.text.languages import base_code, language_for

MARKDOWN = "*_`~"
# Each opening quote, with those that may close it.
_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’", "«": "»", "„": "“”", "‚": "‘’", "‹": "›"}
_BRACKETS = {"(": ")", "[": "]", "{": "}"}
_BEFORE_AN_OPENER = "([{—–-/:,"


@dataclass(frozen=True)
class Punctuation:
    """How one language sets marks beside words."""

    quotes: dict[str, str] = field(default_factory=lambda: _QUOTES)
    spaced: str = ""  # marks that keep a space before them
    # What may follow an apostrophe within a word. None allows anything.
    clitics: tuple[str, ...] | None = ("s",)
    # Words that lose a vowel to an apostrophe, whatever follows.
    elided: tuple[str, ...] = ()
    colon_joins_endings: bool = False  # as in Finnish `EU:n`
    # After these, a hyphen and a space are part of a compound, as in `Ein- und Ausgang`.
    after_hanging_hyphen: tuple[str, ...] = ()
    # Words that a hyphen joins to a number. After others it is a minus.
    number_prefixes: tuple[str, ...] = ()
    # Words after which a slash starts a path, and offers no alternative.
    before_paths: tuple[str, ...] = ()


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


_BY_LANGUAGE = {
    "en": Punctuation(
        clitics=_words("s t d ll re ve m clock am"),
        number_prefixes=_words("mid pre post top under over sub covid"),
        after_hanging_hyphen=_words("and or"),
        before_paths=_words("the a an in to at of from into under is see open use run edit called"),
    ),
    "de": Punctuation(
        quotes=_QUOTES | {"»": "«", "›": "‹"},
        clitics=_words("s sche schen n ne"),
        after_hanging_hyphen=_words("und oder bzw sowie als"),
        before_paths=_words("der die das den dem in im nach unter von zu ist"),
    ),
    "fi": Punctuation(
        quotes=_QUOTES | {"”": "”", "’": "’", "»": "»"},
        clitics=None,
        colon_joins_endings=language_for("fi").colon_joins_endings,
        after_hanging_hyphen=_words("ja tai sekä että kuin"),
    ),
    "ru": Punctuation(clitics=(), number_prefixes=("топ",), before_paths=_words("в из на к по")),
    "fr": Punctuation(
        spaced=";:!?»",
        clitics=("hui",),
        elided=_words("qu jusqu lorsqu puisqu quelqu quoiqu presqu"),
        before_paths=_words("le la les dans de à sous"),
    ),
    "es": Punctuation(clitics=(), before_paths=_words("el la en de a")),
}


def punctuation_for(language: str) -> Punctuation:
    return _BY_LANGUAGE.get(base_code(language), Punctuation())


def open_marks(line: str, rules: Punctuation) -> list[str]:
    """For each quote, bracket or Markdown mark that `line` leaves open, what would close it."""
    waiting: list[str] = []
    is_opening = True  # whether a mark here follows a space or another opener
    for at, mark in enumerate(line):
        closers = rules.quotes.get(mark) or _BRACKETS.get(mark) or mark * (mark in MARKDOWN)
        following = line[at:].lstrip(mark)[:1] if mark in MARKDOWN else line[at + 1 : at + 2]
        is_inside_word = line[at - 1 : at].isalnum() and following.isalnum()
        closed = [n for n, ends in enumerate(waiting) if mark in ends]
        # A straight mark after a space opens, even while another of its kind is open.
        opens = bool(closers) and is_opening and not (following.isspace() and mark in closers)
        if mark in _BRACKETS or (opens and not (closed and mark not in closers)):
            waiting.append(closers)
            is_opening = True
            continue
        if closed and not is_inside_word:
            del waiting[closed[-1]]
        is_opening = mark.isspace() or (mark in _BEFORE_AN_OPENER and not waiting)
    return waiting
