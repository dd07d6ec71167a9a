"""Real kills at random moments of typing and saving. KILLS=200 runs the full check."""

import os
import random
import subprocess
import sys
import time

import pytest

from foreword.documents.drafts import read_draft
from foreword.prediction import open_predictor
from support import LEAFLET, offered, run
from ui.desktop import needs_x

KILLS = int(os.environ.get("KILLS", 3))
# Long enough that a save takes a while.
BODY = "\n" + "A line that nobody edits.\n" * 40_000


def _type_until(deadline, desktop, chance, saves_until=0):
    """The text, and when it had each length."""
    typed, sent = "", []
    while time.monotonic() < deadline:
        letters = "".join(chance.choices("abcdefgh", k=3))
        saves = time.monotonic() < saves_until and chance.random() < 0.5
        desktop.xdotool("key", *letters, "space", *["ctrl+s"] * saves)
        typed += f"{letters} "
        sent.append((time.monotonic(), len(typed)))
    time.sleep(chance.uniform(0, 0.02))
    return typed, sent


def _kill(editor, sent):
    """How much of the text must have been kept."""
    editor.kill()
    killed = time.monotonic()
    editor.wait()
    return max((length for at, length in sent if at < killed - 2), default=0)


@needs_x
@pytest.mark.timeout(60 + 10 * KILLS)
def test_a_kill_damages_no_file_and_loses_under_two_seconds(desktop, tmp_path):
    chance = random.Random(int(os.environ.get("SEED", 1)))
    for number in range(KILLS):
        home, path = tmp_path / f"home{number}", tmp_path / f"{number}.txt"
        desktop.environment["FOREWORD_HOME"] = str(home)
        path.write_text(BODY)
        is_untitled = number % 3 == 2
        editor = desktop.start_editor(*[path] * (not is_untitled))
        deadline = time.monotonic() + chance.uniform(0.2, 4)
        # Saving stops at some point, so that the draft has to carry the rest.
        saves_until = 0 if is_untitled else deadline - chance.choice([0, 0, 3])
        typed, sent = _type_until(deadline, desktop, chance, saves_until)
        least = _kill(editor, sent)

        texts = [path.read_text(), *(read_draft(draft)[1] for draft in home.glob("drafts/*.draft"))]
        assert texts[0].endswith(BODY)
        kept = [text.removesuffix(BODY) for text in texts]
        assert all(map(typed.startswith, kept))
        assert max(map(len, kept)) >= least
        path.unlink()


@needs_x
@pytest.mark.timeout(60 + 10 * KILLS)
def test_a_kill_loses_no_unsent_text_of_the_small_window(desktop, tmp_path):
    chance = random.Random(int(os.environ.get("SEED", 1)))
    for number in range(1 + KILLS // 5):
        desktop.environment["FOREWORD_HOME"] = str(home := tmp_path / f"home{number}")
        editor = desktop.start_editor("--compose")
        typed, sent = _type_until(time.monotonic() + chance.uniform(2, 4), desktop, chance)
        kept = _kill(editor, sent)
        [draft] = home.glob("compose/drafts/*.draft")
        assert typed.startswith(text := read_draft(draft)[1]) and len(text) >= kept


@pytest.mark.timeout(60 + 10 * KILLS)
def test_a_killed_refresh_leaves_a_whole_model(small_model, tmp_path):
    chance = random.Random(int(os.environ.get("SEED", 1)))
    (text := tmp_path / "a.txt").write_text(LEAFLET)
    run("build", text, "--base", small_model, "-o", model := tmp_path / "my.fwm")
    command = [sys.executable, "-m", "foreword_builder", "refresh", model]
    began = time.monotonic()
    subprocess.run(command, check=True, capture_output=True)
    seconds = time.monotonic() - began
    for _ in range(KILLS):
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as builder:
            time.sleep(seconds * chance.uniform(0.6, 1))
            builder.kill()
        assert offered(open_predictor(model), "the tiza")[0] == "tizanidine"
    assert run("refresh", model).exit_code == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.txt", "my.fwm"]
