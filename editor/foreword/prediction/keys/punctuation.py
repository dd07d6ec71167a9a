"""A language's conventions for marks, and whether a quote or a Markdown mark opens or closes."""

from foreword.prediction.text.languages import Language

MARKDOWN = "*_`~"
# Each opening quote, with those that may close it.
_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’", "«": "»", "„": "“”", "‚": "‘’", "‹": "›"}
_BRACKETS = {"(": ")", "[": "]", "{": "}"}
_BEFORE_AN_OPENER = "([{—–-/:,"


class MarkRules:
    """A language's rules for marks beside words, ready to use."""

    def __init__(self, language: Language) -> None:
        rules = language.punctuation
        self.quotes, self.spaced = _QUOTES | rules.more_quotes, rules.spaced
        self.clitics = None if rules.clitics == "*" else rules.clitics.split()
        self.elided = language.elided.split()
        self.colon_joins_endings = language.colon_joins_endings
        self.after_hanging_hyphen = rules.after_hanging_hyphen.split()
        self.number_prefixes = rules.number_prefixes.split()
        self.before_paths = rules.before_paths.split()


def open_marks(line: str, rules: MarkRules) -> list[str]:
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
