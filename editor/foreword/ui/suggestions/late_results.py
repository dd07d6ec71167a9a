"""Brings deep suggestions to the bar, and never changes a slot under the writer's hand."""

from collections.abc import Callable
from time import monotonic

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication

from foreword import prediction
from foreword.prediction import Suggestion
from foreword.ui.services.deep_control import DeepControl

# The first bar is painted before the network takes the cores.
_MS_TO_PAINT = 2
# In seconds. A bar that has stood longer than this is being read, and stays until the next key.
_LATEST_CHANGE = 1.0


class LateResultPolicy(QObject):
    """The rule for when the network's answer may change the bar."""

    def __init__(
        self,
        parent: QObject,
        control: DeepControl,
        deep: Callable[[], prediction.DeepSuggestions | None],
    ) -> None:
        super().__init__(parent)
        self._control, self._deep = control, deep
        self._shown_at = self._former_counts_until = 0.0
        self._former: list[Suggestion] = []
        self._asking = QTimer(self, singleShot=True, interval=_MS_TO_PAINT)
        self._asking.setTimerType(Qt.TimerType.PreciseTimer)
        self._asking.timeout.connect(self._ask)

    def follow_text(self) -> None:
        """The bar is about to change in any case, so an answer that waited may join it."""
        self._shown_at, self._former = monotonic(), []
        if deep := self._deep():
            deep.take()

    def ask_soon(self) -> None:
        if self._deep():
            self._asking.start()

    def replace(self, shown: list[Suggestion]) -> bool:
        """Takes the answer in place of `shown`, unless the writer may be choosing from that."""
        now, deep = monotonic(), self._deep()
        stood = now - self._shown_at
        if stood > _LATEST_CHANGE or QGuiApplication.mouseButtons() or not (deep and deep.take()):
            return False
        self._former, self._former_counts_until = shown, now + stood
        return True

    def meant(self, shown: list[Suggestion]) -> list[Suggestion]:
        """A key or click is for the bar that the writer has had longer to look at."""
        return self._former if self._former and monotonic() < self._former_counts_until else shown

    def settle(self) -> None:
        """The writer has answered to the bar as it is."""
        self._former = []

    def _ask(self) -> None:
        if deep := self._deep():
            self._control.ask(deep)
