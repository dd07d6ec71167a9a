"""Puts the user's snippets among the suggestions."""

from collections.abc import Mapping

from foreword.prediction.ranking.suggestion import Suggestion
from foreword.prediction.text.chunks import last_chunk

_SHORTEST_START = 3


def with_snippets(
    suggestions: list[Suggestion], text: str, snippets: Mapping[str, str], count: int
) -> list[Suggestion]:
    """One whose abbreviation was typed in full comes first. One that was begun, by its abbreviation
    or by its text, comes last.
    """
    typed = last_chunk(text)
    start, lower = len(text) - len(typed), typed.lower()
    if lower in snippets:
        return [Suggestion(snippets[lower], start, 1.0, "snippet"), *suggestions]
    begun = [trigger for trigger in snippets if trigger.startswith(lower)]
    if len(lower) > _SHORTEST_START and not begun:
        begun = [trigger for trigger, whole in snippets.items() if whole.lower().startswith(lower)]
    if len(lower) < _SHORTEST_START or not begun:
        return suggestions
    last = Suggestion(snippets[min(begun)], start, 0.0, "snippet")
    return [*suggestions[: max(1, count - 1)], last]
