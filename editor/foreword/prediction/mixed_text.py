"""Proofreads a text whose paragraphs are in several languages."""

from collections.abc import Callable, Mapping, Sequence

from foreword.prediction.predictor import Predictor
from foreword.prediction.spelling.finding import Finding
from foreword.prediction.text.paragraphs import LanguageRun


def proofread_by_language(
    predictors: Mapping[str, Predictor],
    text: str,
    runs: Sequence[LanguageRun],
    start: int = 0,
    stop: int | None = None,
    give_way: Callable[[], object] = lambda: None,
    *,
    quick: bool = False,
) -> list[tuple[Finding, str]]:
    """In order, each with its language. A language without a predictor has none."""
    return sorted(
        (finding, language)
        for language in predictors.keys() & {run.language for run in runs}
        for finding in predictors[language].proofread(
            text, start, stop, give_way=give_way, languages=runs, quick=quick
        )
    )
