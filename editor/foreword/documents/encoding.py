"""Names the encoding of a file's bytes."""

import codecs

# Those that people's files are likely to be in. Each further one is a further way to guess wrong.
_GUESSED = """
    ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be
    cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp1258 cp874
    iso8859-2 iso8859-5 iso8859-7 iso8859-15 koi8-r koi8-u cp850 cp866 mac-roman mac-cyrillic
    cp932 euc-jp iso2022_jp_2 gb18030 big5 cp949
"""


def guess_encoding(data: bytes) -> str | None:
    """A codec's name, or None if `data` is not text."""
    import chardet  # Slow to import, and not needed until a file is opened.

    name = chardet.detect(
        data, max_bytes=max(1, len(data)), include_encodings=_GUESSED.split(), prefer_superset=False
    )["encoding"]
    if name is None:
        return None
    codec = codecs.lookup(name).name
    return "utf-8" if codec == "ascii" else codec
