"""Fills the status bar's topic button, which shows only once the user has a topic."""

from PySide6.QtCore import QObject

from foreword.ui.window.editor_area import EditorArea
from foreword.ui.window.status_bar import AUTOMATIC, ChoiceButton

_NONE = "/"  # No file has this name.


class TopicMenu(QObject):
    """The source of what the topic button shows and offers."""

    def __init__(self, button: ChoiceButton, area: EditorArea) -> None:
        super().__init__(button)
        self._button, self._area = button, area
        button.chosen.connect(self._choose)
        button.choices.menuAction().setVisible(False)

    def update(self) -> None:
        predictor, button = self._area.controller.predictor, self._button
        names = [topic.name for topic in predictor.engine.topics] if predictor else []
        button.choices.menuAction().setVisible(bool(names))
        button.offer({AUTOMATIC: "Automatic", _NONE: "None"} | {name: name for name in names})
        if not (predictor and names):
            button.show_value(AUTOMATIC, "")
        elif predictor.topic is None:
            button.show_value(AUTOMATIC, f"{predictor.topic_in_use or 'No topic':.24} (auto)")
        else:
            button.show_value(predictor.topic or _NONE, f"{predictor.topic or 'No topic':.24}")

    def _choose(self, value: str) -> None:
        self._area.declare_topic({AUTOMATIC: None, _NONE: ""}.get(value, value))
