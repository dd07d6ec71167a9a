"""Gathers paragraphs from HTML or XML as it is parsed, so that no tree is held in memory."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import IO


@dataclass(frozen=True)
class Schema:
    """What a format's elements mean for its prose. Names are without their namespace."""

    blocks: Collection[str]  # part one paragraph from the next
    replaced: Mapping[str, str]  # by this text, with all that they hold
    text_in: Collection[str] = ()  # if any are given, text elsewhere is not prose
    asides: Collection[str] = ()  # sit inside a paragraph without being part of it
    # Properties that hide an element, with how many levels above them it is.
    hiding: Mapping[str, int] = field(default_factory=dict)


def html_paragraphs(html: str, schema: Schema) -> str:
    from lxml import etree

    parser = etree.HTMLParser(target=_Collector(schema), encoding="utf-8", huge_tree=True)
    # The parser refuses an empty page.
    return str(etree.fromstring(html.encode(errors="replace") + b"<p>", parser))


def xml_paragraphs(stream: IO[bytes], schema: Schema) -> str:
    from lxml import etree

    return str(etree.parse(stream, etree.XMLParser(target=_Collector(schema), huge_tree=True)))


def xml_attributes(stream: IO[bytes], element: str) -> list[dict[str, str]]:
    """Of each element with this name, in any namespace."""
    from lxml import etree

    return [dict(found.attrib) for _, found in etree.iterparse(stream, tag=f"{{*}}{element}")]


class _Collector:
    """An lxml parser target whose result is the document's paragraphs, one to a line."""

    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._open: list[str] = []
        self._hidden_from = 0  # the depth of the element that is being left out
        self._depth_in_text = 0
        # The paragraph in hand, after those that asides have interrupted.
        self._unfinished: list[list[str]] = [[]]
        self._paragraphs: list[str] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        name, schema = tag.rpartition("}")[2], self._schema
        self._open.append(name)
        self._depth_in_text += name in schema.text_in
        if name in schema.asides:
            self._unfinished.append([])
        if self._hidden_from:
            return
        if name in schema.blocks:
            self._end_paragraph()
        if name in schema.replaced:
            self._unfinished[-1].append(schema.replaced[name])
            self._hidden_from = len(self._open)
        elif name in schema.hiding and not {"0", "false", "off"} & set(attributes.values()):
            self._hidden_from = max(1, len(self._open) - schema.hiding[name])

    def end(self, _tag: str) -> None:
        if len(self._open) == self._hidden_from:
            self._hidden_from = 0
        name = self._open.pop()
        self._depth_in_text -= name in self._schema.text_in
        if name in self._schema.asides:
            self._end_paragraph()
            self._unfinished.pop()
        elif name in self._schema.blocks and not self._hidden_from:
            self._end_paragraph()

    def data(self, text: str) -> None:
        if not self._hidden_from and (self._depth_in_text or not self._schema.text_in):
            self._unfinished[-1].append(text)

    def close(self) -> str:
        self._end_paragraph()
        return "".join(self._paragraphs)

    def _end_paragraph(self) -> None:
        if words := "".join(self._unfinished[-1]).split():
            self._paragraphs.append(" ".join(words) + "\n")
        self._unfinished[-1].clear()
