"""The texts that went to other programs. They are in memory only."""

import re

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication

from foreword.prediction import comparable
from foreword.ui.services.predictor_service import PredictorService

_MOST = 20


class SentTexts(QObject):
    """The recently sent texts, latest first. Forget and Erase All reach them."""

    def __init__(self, service: PredictorService) -> None:
        super().__init__(service)
        self.texts: list[str] = []
        service.forgetting.connect(self._forget)
        service.erasing.connect(self.clear)

    @property
    def holds_clipboard(self) -> bool:
        """Under X11 and Wayland, copied text lasts only as long as the program that copied it."""
        is_ours_to_keep = QGuiApplication.platformName().startswith(("xcb", "wayland"))
        return bool(self.texts) and is_ours_to_keep and QGuiApplication.clipboard().ownsClipboard()

    def add(self, text: str) -> None:
        self.texts = list(dict.fromkeys([text, *self.texts]))[:_MOST]

    def clear(self) -> None:
        self.texts = []

    def _forget(self, word: str) -> None:
        whole_word = re.compile(rf"(?<!\w){re.escape(comparable(word))}s?(?!\w)")
        self.texts = [text for text in self.texts if not whole_word.search(comparable(text))]
