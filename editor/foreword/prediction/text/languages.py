"""A language's rules. They are data: a file beside its recipe, and then a part of its model."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct, field, to_builtins

from foreword.storage.versioned import checked
from foreword_assets import FOLDER

RULES_SUFFIX = ".rules.toml"
_Share = Annotated[float, Meta(gt=0, lt=1e9)]
# A model may come from anyone, and other patterns can take for ever.
_QUICK, _LONGEST_RULE = re.compile(r"[^*+{?]*+(?:\?[^*+{?]*+){0,6}"), 60
_Short = Annotated[str, Meta(max_length=2000)]


class Sounds(Struct, frozen=True, forbid_unknown_fields=True):
    """How a language's words are respelled as they sound, and which sounds writers confuse."""

    rules: str = r"(\w)\1>\1"  # each is "pattern>replacement"
    vowels: _Short = "aeiouy"
    # Those of a group count as one when words are looked up by sound.
    consonants: Annotated[str, Meta(max_length=250)] = "b p t d kgq sz cj x fv m n l r hw"
    alike: _Short = "ck cs sz kq gj fv mn dt bp bd gk"
    silent: _Short = "h"
    phones: dict[str, str] = {}  # of a pronouncing dictionary, each with its respellings

    def __post_init__(self) -> None:
        try:
            for pattern, replacement in self.rewrites():
                pattern.sub(replacement, "")
                if len(pattern.pattern) > _LONGEST_RULE or not _QUICK.fullmatch(pattern.pattern):
                    raise ValueError(f"{pattern.pattern:.60} is too long, or repeats too much")
        except (re.error, ValueError, IndexError, OverflowError) as error:
            raise ValueError(f"a rule of sound is not pattern>replacement ({error})") from None

    def rewrites(self) -> list[tuple[re.Pattern[str], str]]:
        rules = (rule.split(">") for rule in self.rules.split())
        return [(re.compile(pattern), new.replace(r"\n", "\n")) for pattern, new in rules]


class Punctuation(Struct, frozen=True, forbid_unknown_fields=True):
    """How a language sets marks beside words."""

    more_quotes: dict[str, str] = {}  # each opening quote, with those that may close it
    spaced: str = ""  # marks that keep a space before them
    clitics: str = "s"  # what may follow an apostrophe within a word; * allows anything
    # After these, a hyphen and a space are part of a compound, as in `Ein- und Ausgang`.
    after_hanging_hyphen: str = ""
    number_prefixes: str = ""  # words that a hyphen joins to a number; after others it is a minus
    before_paths: str = ""  # words after which a slash starts a path, and offers no alternative


class Variety(Struct, frozen=True, forbid_unknown_fields=True):
    """One way of spelling a language, such as British English."""

    name: str
    regions: str = ""  # whose systems' locales speak for it
    # A letter that it does without, and what it has instead. The model has the words with it.
    replaces: tuple[Annotated[str, Meta(min_length=1)], str] | None = None
    # Whether it puts that letter back where the texts leave it out, but for these words.
    restores: bool = False
    distinct: str = ""


class Language(Struct, frozen=True, forbid_unknown_fields=True):
    """The rules of one language. A list of words has white space between them."""

    # It names the profile's file.
    code: Annotated[str, Meta(pattern=r"\A[A-Za-z]{1,8}([_-]\w{1,90})?\Z")]
    name: str
    letters: _Short = ""  # a word with others is foreign; if none is given, none is
    # Accented letters that are letters in their own right, so that the plain one does not match.
    own_letters: _Short = ""
    ligatures: dict[str, str] = {}  # each with the letters that are typed for it
    keyboard: tuple[_Short, ...] = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
    latin_keys: tuple[_Short, ...] = ()  # what the same keys give while the wrong layout is on

    # Their full stop does not end a sentence. Those that are also words ("no", "sat") stay out.
    abbreviations: str = ""
    dotted_ordinals: bool = False  # whether "3." is an ordinal, and not the end of a sentence
    closing_quotes: str = ""  # those that close even with a space before them
    capital_nouns: bool = False
    # If words are joined freely into new ones, what may stand between the parts.
    compound_links: tuple[str, ...] = ()
    elided: str = ""  # words that lose a vowel to an apostrophe, whatever word follows
    has_possessive: bool = False  # in 's
    colon_joins_endings: bool = False  # as in Finnish `EU:n`
    endings: str = ""  # that make a word's other forms; if none is given, any short one does
    apostrophes: str = ""  # a pattern for the words that rightly have one
    short_words: str = ""  # the words of one letter; if none is given, any letter may be one
    stop_words: str = ""  # the commonest function words
    speech_verbs: str = ""  # they go on with the sentence after a quoted question

    # The words that mark a letter's first and last lines, and capitalised ones there but no names.
    greeting_words: str = ""
    sign_off_words: str = ""
    not_names: str = ""
    lower_after_greeting: bool = False  # whether the sentence goes on below `Hallo Anna,`
    # Those lines, each with how likely it is against the others.
    greetings: dict[str, _Share] = {}
    sign_offs: dict[str, _Share] = {}

    # Groups of words, parted by commas, that writers mix up far more often than their letters say.
    # In `of>have`, only the first is written for the second.
    confusables: str = ""
    # Log-odds against marking a right word. Of many forms, the n-grams have seen few in use.
    caution: Annotated[float, Meta(ge=-99, le=99)] = 2
    filter: str = ""  # see word_filter.py
    varieties: dict[str, Variety] = {}  # by code; the first is the usual one
    sounds: Sounds = field(default_factory=Sounds)
    punctuation: Punctuation = field(default_factory=Punctuation)

    def __post_init__(self) -> None:
        try:
            re.compile(self.apostrophes)
        except (re.error, OverflowError) as error:
            raise ValueError(f"apostrophes is not a pattern ({error})") from None

    def to_stored(self) -> dict[str, Any]:
        stored: dict[str, Any] = to_builtins(self)
        del stored["code"]
        return stored


def base_code(code: str) -> str:
    """`en` for `en_GB` or `en-US`."""
    return code.replace("-", "_").partition("_")[0].lower()


def language_from(code: str, rules: Mapping[str, Any]) -> Language:
    """Raises a ValueError that names the rule which does not fit."""
    return checked(Language, {"name": code, **rules, "code": code})


def read_language(code: str, path: Path) -> Language:
    return language_from(code, tomllib.loads(path.read_text(encoding="utf-8-sig")))


def shipped_languages() -> list[str]:
    return sorted(path.name.removesuffix(RULES_SUFFIX) for path in FOLDER.glob(f"*{RULES_SUFFIX}"))


@cache
def language_for(code: str) -> Language:
    """The shipped rules, or plain ones. For a model, take those that it carries."""
    path = FOLDER / f"{base_code(code)}{RULES_SUFFIX}"
    return read_language(code, path) if path.is_file() else language_from(code, {})


@cache
def all_stop_words() -> frozenset[str]:
    listed = (language_for(code).stop_words for code in shipped_languages())
    return frozenset(" ".join(listed).split())


def own_or_foreign(word: str, language: Language) -> int:
    """1 if `word` speaks for the language, -1 if for another, and 0 if it says nothing."""
    lower = word.lower()
    if not (language.stop_words and lower[0].isalpha()):
        return 0
    if lower in word_set(language.stop_words):
        return 1
    has_own_letters = not (language.letters and set(language.letters).isdisjoint(lower))
    return -(lower in all_stop_words() or (word.islower() and not has_own_letters))


@cache
def word_set(listed: str) -> frozenset[str]:
    """One of the rules' lists of words, split once."""
    return frozenset(listed.split())
