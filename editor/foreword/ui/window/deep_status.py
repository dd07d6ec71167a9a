"""Says in the status bar how deep suggestions are doing."""

from PySide6.QtCore import QObject

from foreword.prediction import deep_setup
from foreword.ui.services.builder_process import BuilderProcess
from foreword.ui.services.deep_control import DeepControl
from foreword.ui.window.status_bar import StatusBar


class DeepStatus(QObject):
    """The source of one label, which is empty until there is a network or one is on its way."""

    def __init__(self, bar: StatusBar, control: DeepControl, setup: BuilderProcess) -> None:
        super().__init__(bar)
        self._bar, self._control, self._setup = bar, control, setup
        for signal in (control.state_changed, setup.advanced, setup.ended):
            signal.connect(self._update)
        self._update()

    def _update(self) -> None:
        setup, control = self._setup, self._control
        if setup.is_running:
            state = f"{setup.stage.lower()} {setup.percent}%"
        elif control.is_on:
            state = "on"
        elif control.is_starting:
            state = "starting"
        else:
            state = "ready" * (deep_setup.has_network() and not control.state)
        self._bar.deep.setText(state and f"Deep: {state}")
        self._bar.fit()
