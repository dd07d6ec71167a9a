import pytest

from ui.desktop import Desktop


@pytest.fixture
def desktop(tmp_path):
    started = Desktop(tmp_path)
    yield started
    started.close()
