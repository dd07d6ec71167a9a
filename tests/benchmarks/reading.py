"""Each reader of documents, against itself on a tenth of the text."""

import html
import io
import textwrap
import zipfile
from itertools import batched

from setting import Row, medians, seconds

from documents.prose.test_formats import docx
from documents.prose.test_pdf import pdf
from foreword.documents.prose.members import list_members
from foreword.documents.prose.reading import read_prose

_WORDS = 300_000
_ROUNDS = 3


def _zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def _tagged(lines, template="<p>{}</p>"):
    return "".join(template.format(html.escape(line)) for line in lines)


def _epub(lines):
    chapters = {
        f"{n}.html": _tagged(some) for n, some in enumerate(batched(lines, 300, strict=False))
    }
    items = "".join(f'<item id="{name}" href="{name}" media-type="html"/>' for name in chapters)
    spine = "".join(f'<itemref idref="{name}"/>' for name in chapters)
    package = {
        "META-INF/container.xml": '<rootfile full-path="book.opf"/>',
        "book.opf": f"<package>{items}{spine}</package>",
    }
    return _zipped(package | chapters)


def _pdf(lines):
    wrapped = [part for line in lines for part in textwrap.wrap(line, 80)]
    return pdf(*batched(wrapped, 50, strict=False))


def _mailbox(lines):
    opening = "From a@example.org Mon Jan  1 00:00:00 2024\nFrom: a@example.org\n\n"
    return "".join(f"{opening}{'\n\n'.join(some)}\n\n" for some in batched(lines, 5, strict=False))


_WRITERS = {
    "txt": "\n".join,
    "md": "\n\n".join,
    "html": _tagged,
    "docx": lambda lines: _zipped(docx(_tagged(lines, "<p><r><t>{}</t></r></p>"))),
    "odt": lambda lines: _zipped({"content.xml": f"<text>{_tagged(lines)}</text>"}),
    "rtf": lambda lines: "{\\rtf1\\ansi " + "\\par\n".join(lines) + "}",
    "pdf": _pdf,
    "epub": _epub,
    "mbox": _mailbox,
    "chat.txt": lambda lines: "".join(f"31/01/2024, 21:05 - Ann: {line}\n" for line in lines),
}


def _timer(setting, suffix, words):
    # Without what one of the formats would have to escape.
    text = "".join(
        c for c in setting.words(words) if c == "\n" or (" " <= c <= "z" and c not in "\\()")
    )
    content = _WRITERS[suffix](list(filter(str.strip, text.splitlines())))
    path = setting.folder / f"{words}.{suffix}"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    [member] = list_members(path, print)
    assert sum(len(block.split()) for block in read_prose(member)) > words * 0.8
    return lambda: 1000 * seconds(lambda: list(read_prose(member)))


def rows(setting):
    for suffix in _WRITERS:
        both = medians(*(_timer(setting, suffix, n) for n in (_WORDS, _WORDS // 10)), _ROUNDS)
        yield Row(f"Reading `.{suffix}`, {_WORDS:,} words against a tenth", *both, "ms", 12)
