"""First pass: reads, cleans and tokenizes the texts, and leaves their numbered tokens on disk."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

import numpy as np

from foreword.prediction.text.tokens import Tokenizer, is_word
from foreword_builder.corpus.cleaning import LineChooser, TokenCleaner
from foreword_builder.corpus.numbering import Numbering, Tokens
from foreword_builder.corpus.sampling import RunSampler
from foreword_builder.corpus.sources import Text, find_texts
from foreword_builder.corpus.tokenizing import Rules
from foreword_builder.errors import BuildError
from foreword_builder.outputs import Output, same_file
from foreword_builder.progress import Progress
from foreword_builder.recipe import Recipe, Source
from foreword_builder.scratch import Scratch, Spool


@dataclass
class Part:
    """One source. Its tokens are indexes into the corpus's spellings."""

    source: Source
    tokens: Spool
    dev: Spool
    size: int = 0  # in bytes, as stored
    words: int = 0
    foreign_lines: int = 0
    removed: Counter[str] = field(default_factory=Counter)
    files: int = 0


@dataclass
class Corpus:
    """All the sources as numbered tokens, and the spelling of each number."""

    spellings: list[str]
    parts: list[Part]
    held_out: dict[str, Spool]  # the dev and test lines, as UTF-8
    runs: list[str]  # the text of those that were set aside, if any were
    left_out: list[str]  # each names a file and says why

    def blocks(self) -> Iterator[Tokens]:
        return chain.from_iterable(part.tokens for part in self.parts)


def read_corpus(
    recipe: Recipe,
    tokenizer: Tokenizer,
    scratch: Scratch,
    progress: Progress,
    outputs: Sequence[Output] = (),
    *,
    surveys: bool = False,
    sets_aside: bool = False,
) -> Corpus:
    """With `surveys`, foreign lines are counted even if they are kept.

    If it `sets_aside`, some runs of lines make the dev part. With a base, whatever may hold a
    secret is left out.
    """
    left_out: list[str] = []

    def note(reason: str) -> None:
        left_out.append(reason)
        progress.note(reason)

    found = find_texts(recipe, note)
    texts = [_without(outputs, text) for text in found]
    parts = [
        Part(t.source, scratch.spool(), scratch.spool(), sum(m.size for m in t.members))
        for t in texts
    ]
    advance = progress.stage("Reading", sum(part.size for part in parts))
    held_out = {"dev": scratch.spool(), "test": scratch.spool()}
    numbering = Numbering(Rules(tokenizer.language, recipe.base), scratch)
    chooser, sampler = LineChooser(recipe), RunSampler()
    cleaner = TokenCleaner(recipe, tokenizer, numbering.spellings, surveys=surveys)

    def blocks_of(text: Text, part: Part) -> Iterator[tuple[tuple[Part, Spool], list[str]]]:
        noted = len(left_out)
        for block in text.blocks(advance, note):
            train, dev, test = chooser.choose(block.splitlines(), part.removed)
            train, aside = sampler.split(train) if sets_aside else (train, [])
            yield (part, part.tokens), train
            for name, lines in (("dev", dev), ("test", test)):
                if lines:
                    held_out[name].append(np.frombuffer("\n".join([*lines, ""]).encode(), np.uint8))
            if dev or aside:
                yield (part, part.dev), dev + aside
        part.files = len(text.members) - (len(left_out) - noted)

    blocks = scratch.ahead(chain.from_iterable(map(blocks_of, texts, parts, strict=True)))
    for (part, spool), tokens in numbering.tokens(blocks):
        removed = part.removed if spool is part.tokens else Counter()
        tokens, foreign_lines = cleaner.clean(tokens, removed)
        part.foreign_lines += foreign_lines * (spool is part.tokens)
        if len(tokens):
            spool.append(tokens)

    spellings = list(numbering.spellings)
    words = np.fromiter(map(is_word, spellings), np.bool_)
    for part in parts:
        counted = chain(part.tokens, part.dev if sets_aside else ())
        part.words = sum(int(np.count_nonzero(words.take(block))) for block in counted)
        if not part.words:
            cause = "has no words left after cleaning" if part.removed.total() else "holds no words"
            raise BuildError(f"{part.source.path} {cause}")
    return Corpus(spellings, parts, held_out, sampler.runs, left_out)


def _without(outputs: Sequence[Output], text: Text) -> Text:
    """An earlier run may have left its own files in a folder that is read."""
    names = {output.path.name: output.path for output in outputs}
    members = [
        member
        for member in text.members
        if not (member.name in names and same_file(member.path, names[member.name]))
    ]
    return replace(text, members=members)
