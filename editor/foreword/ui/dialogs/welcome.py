"""The strip that greets a new user. Like a notice, it lets them type on."""

from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QScrollArea, QSizePolicy, QWidget

from foreword.ui.dialogs.aid_choices import AidChoices
from foreword.ui.editing.keymap import Keymap
from foreword.ui.widgets.notice import announce
from foreword.ui.widgets.parts import button, column, plain_label, row
from foreword.ui.widgets.theme import Role

_QUESTION = "What would help? You can change these later in Preferences, under Accessibility."
_COLUMNS = 2
# Until then a screen reader is connecting, or is reading out the new window.
_ANNOUNCE_MS = 2000


class Welcome(QScrollArea):
    """A first pick to try, and the question of what helps. Only the keyboard gives it the focus."""

    guide_wanted = Signal()
    dismissed = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, widgetResizable=True)
        self.setAccessibleName("Welcome")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._content = QWidget()
        self._content.setBackgroundRole(Role.AlternateBase)
        self.lesson, self._gain = plain_label(""), plain_label("")
        font = self.lesson.font()
        font.setBold(True)
        self.lesson.setFont(font)
        self._has_picked = False

    def ask(self, choices: AidChoices, keymap: Keymap) -> None:
        self.choices = choices
        guide = button("&Guide", self.guide_wanted.emit)
        close = button("Dis&miss", self.dismissed.emit)
        heading = row(self.lesson, guide, close)
        heading.setStretchFactor(self.lesson, 1)
        grid = QGridLayout()
        grid.setHorizontalSpacing(24)
        grid.setVerticalSpacing(2)
        for number, box in enumerate(choices.boxes):
            box.setToolTip(box.accessibleDescription())
            grid.addWidget(box, *divmod(number, _COLUMNS))
        self._gain.setText(choices.deep.accessibleDescription())
        self._gain.setForegroundRole(Role.PlaceholderText)
        last_row = grid.rowCount()
        grid.addWidget(choices.deep, last_row, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(self._gain, last_row, 1)
        grid.setColumnStretch(1, 1)
        self._content.setLayout(layout := column(heading, plain_label(_QUESTION), grid))
        layout.setContentsMargins(16, 8, 12, 10)
        self.setWidget(self._content)
        self._content.installEventFilter(self)

        controls = (*choices.boxes, choices.deep, guide, close)
        for control in controls:
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for first, second in pairwise(controls):
            self.setTabOrder(first, second)
        self._content.setAccessibleDescription(_QUESTION)
        self.setFocusProxy(controls[0])
        self.teach(keymap)
        self.follow_language()
        way_in = keymap.label("leave_text")
        how = f" {way_in} goes to its choices, and Escape there dismisses it." if way_in else ""
        QTimer.singleShot(_ANNOUNCE_MS, self, lambda: announce(self, self.lesson.text() + how))

    def teach(self, keymap: Keymap) -> None:
        if self._has_picked:
            key = keymap.label("pick_2")
            lesson = "That is a pick. To take another word, click it"
            lesson += f" or press the key under it, such as {key}." if key else "."
        else:
            key = keymap.label("accept")
            lesson = "Welcome. Type the start of a word, then "
            lesson += f"press {key} to take the highlighted one." if key else "click it below."
        self.lesson.setText(lesson)

    def note_pick(self, keymap: Keymap) -> None:
        if not self._has_picked:
            self._has_picked = True
            self.teach(keymap)

    def follow_language(self) -> None:
        for part in (self.choices.deep, self._gain):
            part.setVisible(self.choices.offers_deep)

    def sizeHint(self) -> QSize:
        return QSize(0, self._content.heightForWidth(self.width()))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 2 * self.fontMetrics().height())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self.updateGeometry()
        return super().eventFilter(watched, event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismissed.emit()
        else:
            super().keyPressEvent(event)
