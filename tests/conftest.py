import os

import pytest
from hypothesis import HealthCheck, settings

from foreword.prediction import open_predictor
from support import build_model, small_corpus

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


@pytest.fixture
def predictor(small_model):
    opened = open_predictor(small_model)
    yield opened
    opened.close()
