"""Takes the page's text to another program, by the clipboard or as an e-mail."""

from functools import partial

from PySide6.QtCore import QObject, Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QGuiApplication, QTextCursor
from PySide6.QtWidgets import QMenu

from foreword.ui.editing.text_buffer import one_undo_step
from foreword.ui.widgets.parts import without_mnemonic
from foreword.ui.window.editor_area import EditorArea
from foreword.ui.window.sent_texts import SentTexts
from foreword.ui.workspace.document import first_words

_LETTERS_IN_MENU = 60


class Delivery(QObject):
    """The commands that send the current document's text, and that bring a sent one back."""

    done = Signal()  # the page is empty, and any text that it had is on the clipboard

    def __init__(self, area: EditorArea, sent: SentTexts) -> None:
        super().__init__(area)
        self._area, self._sent = area, sent

    def copy_and_clear(self) -> None:
        document = self._area.tabs.current
        if not self._take_text():
            self.done.emit()
        elif not self._copy():
            return
        elif document.path:
            self._offer_to_clear(f"Copied. The text stays, as it is that of {document.name}.")
        else:
            self._clear()
            self._tell("Copied. Paste it where you want it. Undo brings it back.")
            self.done.emit()

    def mail(self) -> None:
        """The page stays, since nothing tells whether the mail program took the text."""
        from foreword.system.mailto import EMPTY_MESSAGE, mailto_link  # Seldom needed.

        if not (text := self._take_text()):
            self._tell("There is no text to send.")
            return
        link = mailto_link(text)
        if not (link or self._copy()):
            return
        notice = self._area.tabs.current.notice
        if not QDesktopServices.openUrl(QUrl(link or EMPTY_MESSAGE)):
            notice.say(
                "No mail program could be opened. Copy the text, and paste it into a message.",
                {"&Copy": self._copy, "&OK": lambda: None},
            )
        elif link:
            self._offer_to_clear("Your mail program was asked to start a message with this text.")
        else:
            self._offer_to_clear(
                "The text is too long to pass to the mail program, so it was copied. "
                "Paste it into the new message."
            )

    def show_recent(self) -> None:
        view = self._area.view
        menu = QMenu(view)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for text in self._sent.texts:
            label = without_mnemonic(first_words(text, _LETTERS_IN_MENU))
            # Not as typed text, so it is not learned again.
            menu.addAction(label, partial(view.replace_selection, text))
        if self._sent.texts:
            menu.addSeparator()
            menu.addAction("&Clear the List", self._sent.clear)
            menu.setActiveAction(menu.actions()[0])
        else:
            menu.addAction("Nothing has been sent yet").setEnabled(False)
        menu.popup(view.viewport().mapToGlobal(view.cursorRect().bottomLeft()))

    def _span(self) -> QTextCursor:
        buffer = self._area.view.buffer
        return buffer.span(0, buffer.length - self._area.added_space.is_dangling)

    def _take_text(self) -> str:
        """Learns it and adds it to the recent texts. Empty if it is only white space."""
        QGuiApplication.inputMethod().commit()
        self._area.end_walk()
        text = self._area.view.buffer.copied_text(self._span())
        if not text.strip():
            return ""
        self._area.learning.learn_sent(self._area.tabs.current)
        self._sent.add(text)
        return text

    def _copy(self) -> bool:
        view, span = self._area.view, self._span()
        caret, scrolled = view.textCursor(), view.verticalScrollBar().value()
        view.setTextCursor(span)
        view.copy()
        view.setTextCursor(caret)
        view.verticalScrollBar().setValue(scrolled)
        # On Windows another program can hold the clipboard shut.
        is_copied = QGuiApplication.platformName() != "windows" or (
            QGuiApplication.clipboard().ownsClipboard()
        )
        if not is_copied:
            self._area.tabs.current.notice.say("The clipboard is busy. Try again.")
        return is_copied

    def _clear(self) -> None:
        document, added_space = self._area.tabs.current, self._area.added_space
        # The pick's space goes first, so that Undo brings back just what was sent.
        for start in (self._span().selectionEnd(), 0):
            cursor = document.buffer.span(start, document.buffer.length)
            if cursor.hasSelection():
                with one_undo_step(cursor):
                    cursor.removeSelectedText()
        added_space.reset()
        self._area.learning.remember(document)
        document.changed.emit()

    def _offer_to_clear(self, message: str) -> None:
        choices = {"C&lear the Page": self._clear, "&OK": lambda: None}
        self._area.tabs.current.notice.say(message, choices)

    def _tell(self, message: str) -> None:
        """Until the next edit, so that it costs no key."""
        document = self._area.tabs.current
        document.notice.say(message)

        def withdraw() -> None:
            if document.notice.label.text() == message:
                document.notice.hide()

        document.view.textChanged.connect(withdraw, Qt.ConnectionType.SingleShotConnection)
