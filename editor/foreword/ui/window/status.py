"""Fills the status bar from the current document."""

from PySide6.QtCore import QObject, QTimer

from foreword.prediction import GENERAL, STYLES
from foreword.ui.window.editor_area import EditorArea
from foreword.ui.window.language_menu import LanguageMenu
from foreword.ui.window.status_bar import StatusBar
from foreword.ui.window.topic_menu import TopicMenu
from foreword.ui.workspace.session import Session

_LINE_ENDS = {"\n": "LF", "\r\n": "CRLF", "\r": "CR"}


class Status(QObject):
    """The source of what the status bar shows."""

    def __init__(self, bar: StatusBar, area: EditorArea, session: Session, has_files: bool) -> None:
        super().__init__(bar)
        self._bar, self._area, self._session = bar, area, session
        self._has_files = has_files
        self.languages = LanguageMenu(bar.language, area)
        self._topics = TopicMenu(bar.topic, area)
        # A moment later, so that it never stands between a key and its suggestions.
        self._timer = QTimer(self, singleShot=True, interval=50)
        self._timer.timeout.connect(self.update)
        for signal in (area.refreshed, session.counted, area.tabs.current_changed):
            signal.connect(self._update_soon)

    def update(self) -> None:
        bar, area, document = self._bar, self._area, self._area.tabs.current
        cursor, buffer, predictor = (
            document.view.textCursor(),
            document.buffer,
            area.controller.predictor,
        )
        column = len(buffer.between(cursor.block().position(), cursor.position())) + 1
        bar.words.setText(_counted(self._session.words(document), "word"))
        bar.place.setText(f"Line {cursor.blockNumber() + 1:,}, column {column:,}")
        saved, key = self._session.keys_saved, area.keymap.label("accept")
        can_take = key and any(offer.highlighted for offer in area.controller.offers)
        hint = f"{key} takes the suggestion" if can_take else ""
        bar.keys_saved.setText(f"{_counted(saved, 'key')} saved" if saved else hint)
        bar.time.setText(
            f"{area.controller.seconds * 1000:.2f} ms" if area.settings.show_time else ""
        )
        bar.paused.setText("Learning paused" * area.service.is_paused)
        inferred = STYLES[predictor.style_in_use if predictor else GENERAL]
        bar.style_button.show_value(
            document.style_name, STYLES.get(document.style_name, f"{inferred} (auto)")
        )
        if document.paragraph_language:
            self.languages.update()
        self._topics.update()
        if self._has_files:
            bar.encoding.setText(document.encoding.label + " (guess)" * document.is_guessed)
            bar.line_ends.setText(
                "Mixed" if buffer.has_odd_line_ends else _LINE_ENDS[buffer.line_end]
            )
        bar.fit()

    def _update_soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()


def _counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"
