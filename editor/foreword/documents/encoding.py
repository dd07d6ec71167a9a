"""Names the encoding of a file's bytes."""

import codecs


def guess_encoding(data: bytes) -> str | None:
    """A codec's name, or None if `data` is not text."""
    import chardet  # Slow to import, and not needed until a file is opened.

    name = chardet.detect(
        data,
        max_bytes=max(1, len(data)),
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        prefer_superset=False,
    )["encoding"]
    if name is None:
        return None
    codec = codecs.lookup(name).name
    return "utf-8" if codec == "ascii" else codec
