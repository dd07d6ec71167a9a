"""Every preference, once: its default, label and range. The dialog is made from this."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from foreword.storage.versioned import Text

MOST_SUGGESTIONS = 9
ACCESSIBILITY = "Accessibility"


def _setting(
    default: Any,
    page: str,
    label: str,
    allowed: range | Mapping[str, str] | None = None,
    unit: str = "",
) -> Any:
    return field(
        default=default, metadata={"page": page, "label": label, "allowed": allowed, "unit": unit}
    )


@dataclass(frozen=True)
class Settings:
    """The user's preferences."""

    count: int = _setting(
        5, "Suggestions", "&Number of suggestions", range(1, MOST_SUGGESTIONS + 1)
    )
    show: str = _setting(
        "always",
        "Suggestions",
        "&Show them",
        {"always": "Always", "confident": "Only when confident", "demand": "On demand"},
    )
    bar: str = _setting(
        "bottom",
        "Suggestions",
        "&Place of the bar",
        {"bottom": "At the bottom", "caret": "Following the caret"},
    )
    grey_text: bool = _setting(True, "Suggestions", "Show the best one as &grey text")
    large_targets: bool = _setting(False, "Suggestions", "&Large targets for the pointer")
    pointer_row: bool = _setting(False, "Suggestions", "A &row of punctuation, Enter and Undo")
    auto_capitals: bool = _setting(False, "Suggestions", "Put in missing &capitals as I type")
    announce_highlight: bool = _setting(
        False, ACCESSIBILITY, "&Announce the highlighted word to screen readers"
    )
    spelling: bool = _setting(True, "Suggestions", "&Mark misspelt and doubtful words")
    show_time: bool = _setting(False, "Suggestions", "Show the &time of the last prediction")

    theme: str = _setting(
        "system",
        "Appearance",
        "&Theme",
        {"system": "As the system", "light": "Light", "dark": "Dark", "contrast": "High contrast"},
    )
    font: str = _setting("", "Appearance", "&Font")
    zoom: int = _setting(100, "Appearance", "Text &size", range(50, 401, 10), " %")
    line_spacing: int = _setting(115, "Appearance", "&Line spacing", range(100, 251, 5), " %")
    wrap: bool = _setting(True, "Appearance", "&Wrap long lines")
    markdown: bool = _setting(True, "Appearance", "Highlight &Markdown and continue lists")
    toolbar: bool = _setting(False, "Appearance", "Show the tool&bar")

    say_highlight: bool = _setting(False, ACCESSIBILITY, "Say the &highlighted choice")
    echo_words: bool = _setting(False, ACCESSIBILITY, "Say each &word when it is finished")

    deep: bool = False
    # By command name, where they differ from the defaults.
    keys: dict[str, Text] = field(default_factory=dict)
    # By language, the path of a model to use in place of the shipped one.
    models: dict[str, Text] = field(default_factory=dict)
    # By language, the code of its spelling, such as GB. Without one, that is inferred.
    varieties: dict[str, Text] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for setting in fields(self):
            value, allowed = getattr(self, setting.name), setting.metadata.get("allowed")
            if isinstance(allowed, range):
                allowed = range(allowed.start, allowed.stop)
            if allowed and value not in allowed:
                raise ValueError(f"{setting.name} cannot be {value!r:.60}")
