"""The plots of a survey, and of several side by side, each as one image to embed."""

import base64
import io
from collections.abc import Sequence

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from numpy.typing import NDArray

from foreword_builder.report.survey import LONGEST_LINE_SHOWN, Survey

_BLUE = "#1f5fae"
_LINES = ("solid", "dashed", "dotted")
_COLOURS = 10


def plots(survey: Survey) -> str:
    figure, lengths, zipf, coverage = _three_plots("Lines", "Uses")
    longest = int(survey.line_lengths.nonzero()[0][-1]) + 1
    lengths.stairs(
        survey.line_lengths[:longest], np.arange(longest + 1) - 0.5, fill=True, color=_BLUE
    )
    ranks = _ranks(survey)
    zipf.plot(ranks, survey.frequencies[ranks - 1], color=_BLUE)
    coverage.plot(ranks, survey.frequencies.cumsum()[ranks - 1] / survey.words, color=_BLUE)
    for share in (0.5, 0.9):
        needed = survey.words_to_cover(share)
        coverage.plot(needed, share, "o", color=_BLUE)
        coverage.annotate(f"{needed:,}", (needed, share), (6, -12), textcoords="offset points")
    return _embedded(figure)


def side_by_side(surveys: Sequence[Survey]) -> str:
    """In shares, so that sources of any size compare. The page has the key."""
    figure, lengths, zipf, coverage = _three_plots("Lines no longer than that", "Uses in a million")
    lengths.yaxis.set_major_formatter(PercentFormatter(1))
    for number, survey in enumerate(surveys):
        colour, line = look(number)
        ranks, rates = _ranks(survey), survey.frequencies / survey.words
        lengths.plot(survey.line_lengths.cumsum() / survey.lines, color=colour, linestyle=line)
        zipf.plot(ranks, rates[ranks - 1] * 1e6, color=colour, linestyle=line)
        coverage.plot(ranks, rates.cumsum()[ranks - 1], color=colour, linestyle=line)
    return _embedded(figure)


def look(number: int) -> tuple[str, str]:
    """A source's colour, and its kind of line as both Matplotlib and CSS name it."""
    return to_hex(colormaps["tab10"](number % _COLOURS)), _LINES[number // _COLOURS % len(_LINES)]


def _three_plots(of_lines: str, of_uses: str) -> tuple[Figure, Axes, Axes, Axes]:
    figure = Figure(figsize=(12, 3.2))
    figure.subplots_adjust(0.075, 0.17, 0.99, 0.9, wspace=0.27)
    lengths, zipf, coverage = figure.subplots(1, 3)
    lengths.set(
        title="Words per line",
        xlabel=f"Words (longer lines count as {LONGEST_LINE_SHOWN})",
        ylabel=of_lines,
    )
    zipf.set(title="Frequency of words", xlabel="Rank", ylabel=of_uses, xscale="log", yscale="log")
    coverage.set(
        title="Coverage of the text", xlabel="Commonest words", xscale="log", ylim=(0, 1.02)
    )
    coverage.yaxis.set_major_formatter(PercentFormatter(1))
    for axes in (lengths, zipf, coverage):
        axes.spines[["top", "right"]].set_visible(False)
        axes.minorticks_off()
    return figure, lengths, zipf, coverage


def _ranks(survey: Survey) -> NDArray[np.intp]:
    return np.unique(np.geomspace(1, len(survey.frequencies), 300).round().astype(np.intp))


def _embedded(figure: Figure) -> str:
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=120)
    return f"data:image/png;base64,{base64.b64encode(image.getvalue()).decode()}"
