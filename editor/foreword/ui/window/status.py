"""Fills the status bar from the current document."""

from PySide6.QtCore import QObject, QTimer

from foreword.prediction.text.style_names import GENERAL, STYLES
from foreword.ui.window.editor_area import Desk
from foreword.ui.window.status_bar import AUTOMATIC, StatusBar
from foreword.ui.workspace.session import Session

_LINE_ENDS = {"\n": "LF", "\r\n": "CRLF", "\r": "CR"}


class Status(QObject):
    def __init__(self, bar: StatusBar, desk: Desk, session: Session) -> None:
        super().__init__(bar)
        self._bar, self._desk, self._session = bar, desk, session
        # A moment later, so that it never stands between a key and its suggestions.
        self._timer = QTimer(self, singleShot=True, interval=50)
        self._timer.timeout.connect(self.update)
        for signal in (desk.refreshed, session.counted, desk.tabs.current_changed):
            signal.connect(self._update_soon)

    def update(self) -> None:
        bar, desk, document = self._bar, self._desk, self._desk.tabs.current
        cursor, buffer, predictor = (
            document.view.textCursor(),
            document.buffer,
            desk.engine.predictor,
        )
        column = len(buffer.between(cursor.block().position(), cursor.position())) + 1
        bar.words.setText(_counted(self._session.words(document), "word"))
        bar.place.setText(f"Line {cursor.blockNumber() + 1:,}, column {column:,}")
        saved, key = self._session.keys_saved, desk.keymap.label("accept")
        bar.keys_saved.setText(
            f"{_counted(saved, 'key')} saved" if saved else f"{key} takes the suggestion"
        )
        bar.time.setText(
            f"{desk.assistant.seconds * 1000:.2f} ms" if desk.settings.show_time else ""
        )
        bar.paused.setText("Learning paused" * desk.engine.is_paused)
        inferred = STYLES[predictor.style_in_use if predictor else GENERAL]
        bar.style_button.show_value(
            document.style_name, STYLES.get(document.style_name, f"{inferred} (auto)")
        )
        if desk.engine.models:
            self._show_language()
        bar.encoding.setText(document.encoding.label + " (guess)" * document.is_guessed)
        bar.line_ends.setText("Mixed" if buffer.has_odd_line_ends else _LINE_ENDS[buffer.line_end])
        bar.fit()

    def _show_language(self) -> None:
        from foreword.prediction.text.languages import (
            language_for,  # Loaded by now, with the model.
        )

        engine, declared = self._desk.engine, self._desk.tabs.current.declared_language
        names = {code: language_for(code).name for code in engine.models}
        self._bar.language.offer({AUTOMATIC: "Automatic", **names})
        self._bar.language.show_value(declared, language_for(engine.language).name)

    def _update_soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()


def _counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"
