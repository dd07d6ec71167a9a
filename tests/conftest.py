import os
import shutil

import pytest
from hypothesis import HealthCheck, settings
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from foreword.prediction import open_predictor
from foreword.ui.window.editor import Editor
from foreword_builder.progress import Progress
from mock_hub import MockHub
from support import build_model, small_corpus
from ui.writer import Writer

os.environ["QT_QPA_PLATFORM"] = "offscreen"
settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("EXAMPLES", 100)),
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("FOREWORD_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def small_model(tmp_path_factory):
    return build_model(tmp_path_factory.mktemp("model"), small_corpus())


@pytest.fixture(scope="session")
def published(pytestconfig):
    """The real network's files, fetched once and kept in pytest's cache."""
    pytest.importorskip("onnxruntime", reason="It has no wheel for this Python or system")
    from foreword_builder.deep.install import download_published

    folder = pytestconfig.cache.mkdir("published-network")
    download_published(folder, Progress())
    return folder


@pytest.fixture(scope="session")
def converted(published, tmp_path_factory):
    from foreword_builder.deep.install import convert

    convert(published, folder := tmp_path_factory.mktemp("network") / "deep", Progress())
    return folder


@pytest.fixture
def deep_home(home, converted):
    """A home folder in which deep suggestions are set up."""
    shutil.copytree(converted, home / "deep", copy_function=os.link)
    return home


@pytest.fixture
def hub(published, monkeypatch):
    with MockHub(published) as server:
        monkeypatch.setenv("HF_ENDPOINT", server.address)
        yield server


@pytest.fixture
def predictor(small_model):
    opened = open_predictor(small_model)
    yield opened
    opened.close()


@pytest.fixture
def start(qtbot, small_model, monkeypatch):
    """Starts the editor; again after `quit` or `crash`, on the same home folder."""
    writers = []

    def start(*files, model=small_model, compose=False):
        editor = Editor(model)
        window = editor.compose() if compose else editor.show_main(files)
        writers.append(Writer(editor, window, qtbot, monkeypatch))
        writers[-1].settle()
        qtbot.waitUntil(window.area.view.hasFocus)
        return writers[-1]

    yield start
    for writer in writers:
        writer.clear_away()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def writer(start):
    return start()
