import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from foreword.ui.window import Window
from ui.desktop import Desktop
from ui.writer import Writer


@pytest.fixture
def start(qtbot, small_model):
    """Starts the editor; again after `quit` or `crash`, on the same home folder."""
    writers = []

    def start(*files, model=small_model):
        window = Window()
        writers.append(Writer(window, qtbot))
        window.show()
        window.activateWindow()
        window.start(list(files), model)
        writers[-1].settle()
        qtbot.waitUntil(window.desk.view.hasFocus)
        return writers[-1]

    yield start
    for writer in writers:
        for document in writer.window.tabs.documents:
            document.buffer.setModified(False)
        writer.window.close()
        writer.window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def writer(start):
    return start()


@pytest.fixture
def desktop(tmp_path):
    started = Desktop(tmp_path)
    yield started
    started.close()
