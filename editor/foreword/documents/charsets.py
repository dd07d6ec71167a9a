"""The encodings that a user can choose from, and a preview of a file in each."""

import re

_BY_SCRIPT = {
    "Unicode": "utf-8 utf-16-le utf-16-be utf-32-le utf-32-be",
    "Western European": "cp1252 iso8859-1 iso8859-15 mac-roman cp850 cp858 cp437 cp860 cp863",
    "Cyrillic": "cp1251 koi8-r koi8-u cp866 mac-cyrillic iso8859-5 cp855 cp1125 kz1048 koi8-t",
    "Central European": "cp1250 iso8859-2 iso8859-16 cp852 mac-latin2 mac-croatian mac-romanian",
    "Baltic": "cp1257 iso8859-13 iso8859-4 cp775",
    "Nordic": "iso8859-10 cp865 cp861 mac-iceland",
    "Greek": "cp1253 iso8859-7 cp737 cp869 mac-greek",
    "Turkish": "cp1254 iso8859-9 cp857 mac-turkish",
    "South European": "iso8859-3",
    "Celtic": "iso8859-14",
    "Hebrew": "cp1255 iso8859-8 cp862",
    "Arabic": "cp1256 iso8859-6 cp720",
    "Vietnamese": "cp1258",
    "Thai": "cp874 iso8859-11",
    "Japanese": "cp932 shift_jis euc_jp iso2022_jp",
    "Simplified Chinese": "gb18030 gbk",
    "Traditional Chinese": "cp950 big5 big5hkscs",
    "Korean": "cp949 euc_kr johab",
    "Mainframe (EBCDIC)": "cp037 cp500 cp1140",
}
# Each codec with what it is for, the commonest first.
SCRIPTS = {codec: script for script, names in _BY_SCRIPT.items() for codec in names.split()}

_NOT_ASCII = re.compile(rb"[\x80-\xff]")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_BYTES_BEFORE, _BYTES_SHOWN = 24, 120


def telling_part(data: bytes) -> bytes:
    """Around the first byte that encodings disagree on."""
    found = _NOT_ASCII.search(data)
    start = max(0, found.start() - _BYTES_BEFORE) if found else 0
    start -= start % 4  # Or UTF-16 and UTF-32 would be out of step.
    return data[start : start + _BYTES_SHOWN]


def preview(part: bytes, codec: str) -> str:
    words = part.decode(codec, "replace").removeprefix("\ufeff").split()
    return _CONTROL.sub("\ufffd", " ".join(words))
