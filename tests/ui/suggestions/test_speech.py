import os
import sys

import pytest

# In place of the sound card, an engine that writes down what it says. It never finishes "Wait".
_ENGINE = """
import os, pathlib, time, types

VOICES = {"Hazel": "en-GB", "Zira": "en-US", "Michael": "de-AT", "Hedda": "de-DE"}
PROPERTIES = {
    "voice": "Zira",
    "voices": [types.SimpleNamespace(id=name, languages=[tag]) for name, tag in VOICES.items()],
}

def say(text):
    if text == "Fail":
        raise OSError("no voice")
    with pathlib.Path(__file__).with_name("said").open("a", encoding="utf-8") as said:
        print(f"{os.getpid()}:{PROPERTIES['voice']}", text, file=said)
    time.sleep(60 * text.startswith("Wait"))

def init():
    proxy = types.SimpleNamespace(startLoop=int)
    properties = {"getProperty": PROPERTIES.get, "setProperty": PROPERTIES.__setitem__}
    return types.SimpleNamespace(say=say, proxy=proxy, connect=lambda *_: None, **properties)
"""


class Listener:
    def __init__(self, writer, path):
        self._writer, self._path = writer, path

    @property
    def _lines(self):
        return [line.partition(" ") for line in self._path.read_text("utf-8").splitlines()]

    @property
    def processes(self):
        return {speaker.partition(":")[0] for speaker, _, _ in self._lines}

    @property
    def voices(self):
        return [speaker.partition(":")[2] for speaker, _, _ in self._lines]

    def heard_up_to(self, last):
        self._writer.wait_until(lambda: last in [text for _, _, text in self._lines[-1:]])
        return [text for _, _, text in self._lines]


@pytest.fixture
def listener(writer, tmp_path, monkeypatch):
    (tmp_path / "pyttsx3.py").write_text(_ENGINE)
    (tmp_path / "said").touch()
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    return Listener(writer, tmp_path / "said")


def test_the_suggestion_and_the_sentence_are_spoken_only_when_asked(writer, listener):
    writer.type("It is late. We like the gar{Ctrl+K}")
    listener.heard_up_to("garden")
    writer.type("{Tab}. {Ctrl+Shift+K}")
    assert listener.heard_up_to("We like the garden.") == ["garden", "We like the garden."]


def test_one_process_echoes_each_word_once(writer, listener):
    writer.set(echo_words=True)
    for keys, word in [("I ", "I"), ("can't, ", "can't"), ("the gar", "the"), ("{Tab} ", "garden")]:
        writer.type(keys)
        listener.heard_up_to(word)
    writer.type("go{Return}")
    assert listener.heard_up_to("go") == ["I", "can't", "the", "garden", "go"]
    assert len(listener.processes) == 1


def test_the_highlighted_choice_is_said_on_the_bar_and_in_the_walk(writer, listener):
    writer.set(say_highlight=True)
    writer.type("We recieve the gar")
    listener.heard_up_to("garden")
    writer.type("{Tab}{F7}")
    assert listener.heard_up_to("receive")[-2:] == ["garden", "receive"]


def test_reading_marks_its_place_and_any_key_only_stops_it(writer, listener):
    long = "Wait for this sentence, which is long enough to be cut short."
    writer.view.replace_selection(text := f"One 😀.\n\nTwo. {long} Three.")
    writer.type("{Ctrl+Shift+R}")
    assert listener.heard_up_to(long) == ["One 😀.", "Two.", long]
    assert [mark.selectedText() for mark in writer.view.marked("spoken")] == [long]
    writer.type("x")
    assert (writer.text_and_caret, writer.view.marked("spoken")) == (text.replace("W", "¦W"), [])
    writer.type("{End}{Ctrl+Shift+Left}{Ctrl+Shift+Left}{Ctrl+Shift+R}")
    listener.heard_up_to("Three.")
    writer.wait_until(lambda: not writer.view.marked("spoken"))
    assert writer.view.textCursor().selectedText() == "Three."


def test_each_paragraph_is_read_by_a_voice_of_its_language(writer, listener):
    last = "Nie wiem, czy to jest dobry pomysł."
    writer.view.replace_selection(f"We want to go home.\nDas ist nicht der Garten.\n{last}")
    writer.type("{Ctrl+Shift+R}")
    listener.heard_up_to(last)
    assert listener.voices == ["Zira", "Hedda", "Zira"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have voices of their own")
def test_without_espeak_it_says_what_to_install(writer, listener, tmp_path):
    (tmp_path / "pyttsx3.py").write_text("def init(): raise RuntimeError('no eSpeak')")
    writer.type("the gar{Ctrl+K}")
    writer.wait_until(writer.window.area.notice.isVisible)
    said = writer.window.area.notice.label.text()
    assert "Install the packages espeak-ng" in said
    assert "RuntimeError" not in said


def test_a_failure_is_told_and_ends_the_reading(writer, listener):
    writer.type("Fail{Ctrl+Shift+R}")
    writer.wait_until(writer.window.area.notice.isVisible)
    assert writer.window.area.notice.label.text() == "Speech failed: no voice"
    writer.type("s")
    assert writer.text == "Fails"
