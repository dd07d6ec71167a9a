"""The answers to "What would help?". Each is a few settings that are changed together."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from foreword.settings import MOST_SUGGESTIONS, Settings
from foreword.ui.editing.keymap import Keymap
from foreword.ui.services.speech import can_speak


@dataclass(frozen=True)
class Aid:
    """A named set of settings."""

    label: str
    effect: str
    settings: Mapping[str, Any]
    has_single_keys: bool = False


def _all_aids() -> tuple[Aid, ...]:
    speech = {"say_highlight": True} if can_speak() else {}
    return (
        Aid(
            "Fewer &keys, and single-key picks",
            "Nine suggestions, on the F keys. Capitals are put in for you.",
            {"count": MOST_SUGGESTIONS, "auto_capitals": True},
            has_single_keys=True,
        ),
        Aid(
            "Help with &spelling",
            "Mistakes are marked, in larger text with more space."
            + " The highlighted word is spoken." * bool(speech),
            {"spelling": True, "zoom": 120, "line_spacing": 150, **speech},
        ),
        Aid(
            "Large &targets",
            "Big buttons for words, punctuation and commands.",
            {"large_targets": True, "pointer_row": True, "toolbar": True},
        ),
        Aid(
            "Sta&y out of the way",
            "Suggestions only when Foreword is confident, and no grey text.",
            {"show": "confident", "grey_text": False},
        ),
    )


class Aids:
    """The switch for each aid. Turning one off brings back what it replaced, or the defaults."""

    def __init__(self, keymap: Keymap, change: Callable[[Mapping[str, Any]], None]) -> None:
        self.all = _all_aids()
        self._keymap, self._change = keymap, change
        self._before: dict[str, Settings] = {}

    def is_on(self, aid: Aid, settings: Settings) -> bool:
        if aid.has_single_keys:
            return self._keymap.has_single_keys(settings.keys)
        return all(getattr(settings, name) == value for name, value in aid.settings.items())

    def switch(self, aid: Aid, settings: Settings, on: bool) -> None:
        if on:
            self._before[aid.label], changes = settings, dict(aid.settings)
        else:
            before = self._before.pop(aid.label, Settings())
            untouched = (
                name for name, value in aid.settings.items() if getattr(settings, name) == value
            )
            changes = {name: getattr(before, name) for name in untouched}
        if aid.has_single_keys:
            rebind = self._keymap.with_single_keys if on else self._keymap.without_single_keys
            changes["keys"] = rebind(settings.keys)
        self._change(changes)
