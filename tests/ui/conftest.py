import pytest

from foreword.ui.window import Window
from ui.writer import Writer


@pytest.fixture
def writer(qtbot, small_model):
    window = Window()
    qtbot.addWidget(window, before_close_func=lambda w: w.view.buffer.setModified(False))
    window.show()
    window.activateWindow()
    window.load_model(small_model)
    qtbot.waitUntil(lambda: bool(window.bar.words) and window.view.hasFocus())
    return Writer(window)
