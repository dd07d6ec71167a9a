"""Reads a corpus, and writes its report and its n-gram counts."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path

import jinja2
import numpy as np

from foreword.prediction.text.tokens import Tokenizer
from foreword.storage.files import replace_file
from foreword_builder.corpus.reading import read_corpus
from foreword_builder.outputs import Output, check_outputs, inputs_of, starts_like
from foreword_builder.progress import Progress
from foreword_builder.recipe import Recipe
from foreword_builder.report.plots import look, plots, side_by_side
from foreword_builder.report.survey import ORDERS, Surveyor
from foreword_builder.scratch import scratch_beside

_PAGE_OPENING = rb"<!doctype html>.*<title>Corpus report</title>"
_TABLE_OPENING = "\ufeffsource,order,ngram,count".encode()


def write_report(
    recipe: Recipe, output: Path, table: Path | None, progress: Progress, memory: int
) -> None:
    outputs = [Output(output, "a report of Foreword's", starts_like(_PAGE_OPENING))]
    if table:
        outputs.append(Output(table, "a table of Foreword's", starts_like(_TABLE_OPENING)))
    check_outputs(outputs, inputs_of(recipe))
    with scratch_beside(output, memory) as scratch:
        rows = scratch.spool()

        def write_rows(new: Iterable[Iterable[object]]) -> None:
            csv.writer(text := io.StringIO()).writerows(new)
            rows.append(np.frombuffer(text.getvalue().encode(errors="replace"), np.uint8))

        def export(source: str, order: int, counts: Iterable[tuple[str, int]]) -> None:
            # A spreadsheet would run a name that starts like a formula. No n-gram does.
            name = f"'{source}" if source.startswith(("=", "+", "-", "@", "\t", "\r")) else source
            write_rows((name, order, *pair) for pair in counts)

        write_rows([("\ufeffsource", "order", "ngram", "count")])
        corpus = read_corpus(
            recipe, Tokenizer(recipe.read_rules()), scratch, progress, outputs, surveys=True
        )
        surveyor = Surveyor(corpus, recipe.language, scratch, export if table else None)
        surveys = surveyor.survey(progress.stage("Counting", len(ORDERS)))
        progress.stage("Drawing")
        pages = jinja2.Environment(loader=jinja2.PackageLoader(__package__, "."), autoescape=True)
        pages.filters["n"] = "{:,}".format
        pages.globals.update(plots=plots, side_by_side=side_by_side, look=look, orders=ORDERS)
        shown = surveys if len(surveys) > 2 else surveys[1:]
        page = pages.get_template("report.html").render(surveys=shown, left_out=corpus.left_out)
        replace_file(output, [page.encode(errors="replace")], private=True)
        if table:
            replace_file(table, (block.data for block in rows), private=True)
