"""HTML and Markdown without their markup."""

import re
from collections.abc import Iterator
from typing import IO

from foreword.documents.prose.formats.elements import Schema, html_paragraphs
from foreword.documents.prose.formats.whole import as_text, whole_bytes

_BLOCKS = """address article aside blockquote br caption center dd details div dt figcaption figure
    footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary table td th
    tr ul"""
# Not `head`: where its end tag is missing, it can seem to hold the page. `sup` marks footnotes.
_NOT_PROSE = "title script style noscript pre template nav svg math select iframe rt sup xml"
HTML = Schema(
    blocks=frozenset(_BLOCKS.split()),
    # The tokenizer has a class for what is not a word, and `code_1` falls into it.
    replaced={**dict.fromkeys(_NOT_PROSE.split(), ""), "code": " code_1 "},
)
_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)


def read_html(stream: IO[bytes]) -> Iterator[str]:
    yield html_paragraphs(as_text(whole_bytes(stream)), HTML)


def read_markdown(stream: IO[bytes]) -> Iterator[str]:
    from markdown_it import MarkdownIt

    source = _FRONT_MATTER.sub("", as_text(whole_bytes(stream)))
    yield html_paragraphs(MarkdownIt().enable(["table", "strikethrough"]).render(source), HTML)
