"""Offers words for keys that were typed while the keyboard was set to the wrong alphabet."""

from foreword.prediction.text.chunks import last_chunk
from foreword.prediction.text.languages import Language

_SHORTEST = 3


def in_own_layout(text: str, language: Language) -> str | None:
    """`text` with its last chunk as those keys would have given it: `ghbdtn` is `привет`."""
    chunk = last_chunk(text) if language.latin_keys else ""
    if len(chunk) < _SHORTEST or not (chunk.isascii() and any(map(str.isalpha, chunk))):
        return None
    keys = dict(zip("".join(language.latin_keys), "".join(language.keyboard), strict=False))
    keys |= {key.upper(): letter.upper() for key, letter in keys.items() if key.isalpha()}
    if not keys.keys() >= set(chunk):
        return None
    return text[: -len(chunk)] + "".join(map(keys.__getitem__, chunk))
