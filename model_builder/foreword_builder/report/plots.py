"""A survey's plots, as one image to embed."""

import base64
import io

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from foreword_builder.report.survey import LONGEST_LINE_SHOWN, Survey

_BLUE = "#1f5fae"


def plots(survey: Survey) -> str:
    figure = Figure(figsize=(12, 3.2))
    figure.subplots_adjust(0.075, 0.17, 0.99, 0.9, wspace=0.27)
    lengths, zipf, coverage = figure.subplots(1, 3)
    longest = int(survey.line_lengths.nonzero()[0][-1]) + 1
    lengths.stairs(
        survey.line_lengths[:longest], np.arange(longest + 1) - 0.5, fill=True, color=_BLUE
    )
    lengths.set(
        title="Words per line",
        xlabel=f"Words (longer lines count as {LONGEST_LINE_SHOWN})",
        ylabel="Lines",
    )

    ranks = np.unique(np.geomspace(1, len(survey.frequencies), 300).round().astype(int))
    zipf.loglog(ranks, survey.frequencies[ranks - 1], color=_BLUE)
    zipf.set(title="Frequency of words", xlabel="Rank", ylabel="Uses")
    coverage.semilogx(ranks, survey.frequencies.cumsum()[ranks - 1] / survey.words, color=_BLUE)
    coverage.set(title="Coverage of the text", xlabel="Commonest words", ylim=(0, 1.02))
    coverage.yaxis.set_major_formatter(PercentFormatter(1))
    for share in (0.5, 0.9):
        needed = survey.words_to_cover(share)
        coverage.plot(needed, share, "o", color=_BLUE)
        coverage.annotate(f"{needed:,}", (needed, share), (6, -12), textcoords="offset points")
    for axes in (lengths, zipf, coverage):
        axes.spines[["top", "right"]].set_visible(False)
        axes.minorticks_off()

    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=120)
    return f"data:image/png;base64,{base64.b64encode(image.getvalue()).decode()}"
