"""What the tokenizer must know of each language. Other languages work without an entry."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Language:
    name: str
    # Their full stop does not end a sentence. Those that are also words ("no", "sat") stay out.
    abbreviations: str = ""
    # Accented letters that are letters in their own right, so that the plain one does not match.
    own_letters: str = ""
    # Whether "3." is an ordinal and not the end of a sentence.
    dotted_ordinals: bool = False


LANGUAGES = {
    "en": Language(
        "English",
        "mr mrs ms mx dr prof st jr sr vs etc inc ltd corp co bros dept approx cf al vol pp "
        "gov sen rep gen lt col sgt capt rev hon mt ft ave blvd rd oz lb lbs tsp tbsp ext "
        "jan feb apr aug sep sept oct nov dec calif fla",
    ),
    "de": Language(
        "Deutsch",
        "dr prof hr fr bzw usw ca vgl ggf evtl inkl nr str st etc mio mrd abs bspw sog jh chr",
        dotted_ordinals=True,
    ),
    "fi": Language(
        "Suomi",
        "esim mm ns jne ym yms klo nro ks vrt em ts milj mrd ao ko ml",
        own_letters="äöå",
        dotted_ordinals=True,
    ),
    "ru": Language("Русский", "гг др пр см ул тыс млн млрд руб стр проф напр", own_letters="й"),
}


def base_code(code: str) -> str:
    """`en` for `en_GB` or `en-US`."""
    return code.replace("-", "_").partition("_")[0].lower()


def language_for(code: str) -> Language:
    return LANGUAGES.get(base_code(code), Language(code))
