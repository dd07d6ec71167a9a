"""What Foreword must know of each language. Other languages work without an entry."""

import re
from dataclasses import dataclass
from itertools import accumulate


@dataclass(frozen=True)
class Language:
    """The rules of one language."""

    name: str
    # Their full stop does not end a sentence. Those that are also words ("no", "sat") stay out.
    abbreviations: str = ""
    # Accented letters that are letters in their own right, so that the plain one does not match.
    own_letters: str = ""
    # Whether "3." is an ordinal and not the end of a sentence.
    dotted_ordinals: bool = False
    capital_nouns: bool = False
    # Whether words are joined freely into new ones, and what may stand between the parts.
    compound_links: tuple[str, ...] = ()
    # The commonest function words. They tell the language, and the report can leave them out.
    stop_words: str = ""
    short_words: str = ""  # the words of one letter; if none is given, any letter may be one
    apostrophes: str = ""  # a pattern for the words that rightly have one
    has_possessive: bool = False  # in 's
    colon_joins_endings: bool = False  # as in Finnish `EU:n`
    endings: str = ""  # that make a word's other forms; if none is given, any short one does
    # Groups of words, parted by commas, that writers mix up far more often than their letters say.
    # In `of>have`, only the first is written for the second.
    confusables: str = ""
    speech_verbs: str = ""  # they go on with the sentence after a quoted question
    # The words that mark a letter's first and last lines, and capitalised ones there but no names.
    greetings: str = ""
    sign_offs: str = ""
    not_names: str = ""


LANGUAGES = {
    "en": Language(
        "English",
        "mr mrs ms mx dr prof st jr sr vs etc inc ltd corp co bros dept approx cf al vol pp "
        "gov sen rep gen lt col sgt capt rev hon mt ft ave blvd rd oz lb lbs tsp tbsp ext "
        "jan feb apr aug sep sept oct nov dec calif fla",
        stop_words="the of and to a in is it that i you for was on with he she as be at this have "
        "are not but they we his her from or by an had has my your our their will would can "
        "there what so if do me all been were which who about its it's i'm don't just",
        short_words="a I",
        apostrophes=r"\w+(?:'(?:s|d|ll|re|ve|m))+|\w+n't(?:'ve)?|[odl]'\w{3,}(?:'s)?|ma'am|y'all",
        has_possessive=True,
        endings="s es d ed ing r er st est ly 's e y ies ied ier iest ily",
        confusables="their there they're, your you're, its it's, to too two, then than, of>have, "
        "of off, were where we're, wear where, whose who's, lose loose, losing loosing, "
        "affect effect, affects effects, affected effected, accept except, weather whether, "
        "know no, know now, knew new, hear here, right write, buy by, quiet quite, advice advise, "
        "choose chose, passed past, breath breathe, threw through, though through thought, "
        "are our, a an, whole hole, weak week, peace piece, brake break, which witch, would wood, "
        "aloud allowed, principal principle, sight site, desert dessert, lead led, form from, "
        "definitely defiantly, college collage, does dose, been being, woman women, won one, "
        "wait weight, waist waste, bare bear, board bored, meat meet, sea see, son sun, sure shore",
        speech_verbs="said asked replied cried shouted whispered says asks demanded exclaimed",
        greetings="dear hi hello hey hiya greetings",
        sign_offs="regards wishes sincerely faithfully cheers thanks best love yours",
        not_names="i i'm i've i'll mr mrs ms mx dr prof professor sir madam all team colleagues",
    ),
    "de": Language(
        "Deutsch",
        "dr prof hr fr bzw usw ca vgl ggf evtl inkl nr str st etc mio mrd abs bspw sog jh chr",
        dotted_ordinals=True,
        capital_nouns=True,
        compound_links=("", "s", "n"),
        stop_words="der die das und in zu den ist nicht von sie ich mit es sich des auf für ein "
        "eine im dem auch wir dass als an werden hat er aus bei sind noch wie einen einer nach "
        "über so aber oder wird du war haben um nur man mir wenn sehr ihr zum zur was habe",
        short_words="à",
        speech_verbs="sagte fragte rief antwortete meinte flüsterte sagt fragt",
        greetings="hallo hi liebe lieber sehr moin servus",
        sign_offs="grüße grüßen grüsse grüssen gruß gruss lg danke dank",
        not_names="herr herrn frau damen herren dr prof kollegen kolleginnen freunde team sie",
    ),
    "fi": Language(
        "Suomi",
        "esim mm ns jne ym yms klo nro ks vrt em ts milj mrd ao ko ml",
        own_letters="äöå",
        compound_links=("",),
        stop_words="ja on ei että se oli hän mutta ovat kun myös tai niin kuin olla ole jos sen "
        "minä sinä me te he ne tämä joka mitä nyt vain jo sitä olen voi en mikä kanssa sekä "
        "minun hänen siitä koska vielä ollut olisi tässä mukaan miten kiitos hei",
        colon_joins_endings=True,
        speech_verbs="sanoi kysyi huusi vastasi kuiskasi sanoo kysyy",
        greetings="hei moi terve hyvä hyvät rakas arvoisa",
        sign_offs="terveisin terveiset kiitos kunnioittavasti",
        dotted_ordinals=True,
    ),
    "ru": Language(
        "Русский",
        "гг др пр см ул тыс млн млрд руб стр проф напр",
        own_letters="й",
        stop_words="и в не на я что он с а как это по но к у она из за то вы мы ты так о от все "
        "его же бы для был было они мне меня её ее если или только уже есть при нет да",
        short_words="а б в ж и к о с у я",
        speech_verbs="сказал сказала спросил спросила ответил ответила крикнул воскликнул",
        greetings="привет здравствуйте здравствуй дорогой дорогая уважаемый уважаемая",
        sign_offs="уважением пожеланиями спасибо целую обнимаю",
    ),
}

_STOP_WORDS = {code: frozenset(language.stop_words.split()) for code, language in LANGUAGES.items()}
# With those of the other languages that most often stray into these.
_OTHERS = "que el los las una por para del con como le les des est pas une vous dans il che di per "
_OTHERS += "não uma com het een van niet och att är yang dan"
ALL_STOP_WORDS = frozenset(_OTHERS.split()).union(*_STOP_WORDS.values())
_WORD = re.compile(r"[^\W\d_]+")
_FINNISH = re.compile(r"ää|yy|ä$|(?:aan|ssa|lla|sta|ksi|inen|taa|isi)$")
_CLEAR_LEAD = 2


def base_code(code: str) -> str:
    """`en` for `en_GB` or `en-US`."""
    return code.replace("-", "_").partition("_")[0].lower()


def language_for(code: str) -> Language:
    return LANGUAGES.get(base_code(code), Language(code))


def own_or_foreign(word: str, code: str) -> int:
    """1 if `word` speaks for the language, -1 if for another, and 0 if it says nothing."""
    lower, own = word.lower(), base_code(code)
    if own not in LANGUAGES or not lower[0].isalpha():
        return 0
    if lower in _STOP_WORDS[own]:
        return 1
    if _is_cyrillic(lower) != (own == "ru") and word.islower():
        return -1
    return int(_is_cyrillic(lower)) or -(lower in ALL_STOP_WORDS or lower[0] > "\u0530")


def detect_language(text: str, usual: str) -> str:
    """The code of the language that `text` is clearly in, or else `usual`."""
    votes = _votes(text)
    best = max(votes, key=votes.__getitem__)
    return (
        best if votes[best] >= 2 * votes.get(usual, 0) + _CLEAR_LEAD and usual in votes else usual
    )


def languages_of_lines(lines: list[str], usual: str) -> list[str]:
    """A line that does not show its language has that of the line before, or else of the next."""
    shown = []
    for votes in map(_votes, lines if usual in LANGUAGES else ()):
        second, best = sorted(votes, key=votes.__getitem__)[-2:]
        is_clear = votes[best] > votes[second] and (best == usual or votes[best] >= _CLEAR_LEAD)
        shown.append(best if is_clear else "")
    first = next(filter(None, shown), usual)
    return list(accumulate(shown or [""] * len(lines), lambda a, b: b or a, initial=first))[1:]


def _votes(text: str) -> dict[str, int]:
    written = _WORD.findall(text)
    words = list(map(str.lower, written))
    votes = {code: sum(map(stop.__contains__, words)) for code, stop in _STOP_WORDS.items()}
    # A name may be of any language.
    common = [word for word in written if not word.istitle()]
    votes["ru"] += 2 * sum(_is_cyrillic(word.lower()) for word in common)
    # Finnish has few function words, but its doubled vowels and endings give it away.
    votes["fi"] += sum(bool(_FINNISH.search(word.lower())) for word in common)
    return votes


def _is_cyrillic(word: str) -> bool:
    return "а" <= word[0] <= "ё"
