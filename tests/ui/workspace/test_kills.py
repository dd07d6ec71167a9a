"""Real kills at random moments of typing and saving. KILLS=200 runs the full check."""

import os
import random
import time

import pytest

from foreword.documents.drafts import read_draft
from ui.desktop import needs_x

KILLS = int(os.environ.get("KILLS", 3))
# Long enough that a save takes a while.
BODY = "\n" + "A line that nobody edits.\n" * 40_000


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
        typed, sent = "", []
        deadline = time.monotonic() + chance.uniform(0.2, 4)
        # Saving stops at some point, so that the draft has to carry the rest.
        saves_until = 0 if is_untitled else deadline - chance.choice([0, 0, 3])
        while time.monotonic() < deadline:
            letters = "".join(chance.choices("abcdefgh", k=3))
            saves = time.monotonic() < saves_until and chance.random() < 0.5
            desktop.xdotool("key", *letters, "space", *["ctrl+s"] * saves)
            typed += f"{letters} "
            sent.append((time.monotonic(), len(typed)))
        time.sleep(chance.uniform(0, 0.02))
        editor.kill()
        killed = time.monotonic()
        editor.wait()

        texts = [path.read_text(), *(read_draft(draft)[1] for draft in home.glob("drafts/*.draft"))]
        assert texts[0].endswith(BODY)
        kept = [text.removesuffix(BODY) for text in texts]
        assert all(map(typed.startswith, kept))
        assert max(map(len, kept)) >= max((n for at, n in sent if at < killed - 2), default=0)
        path.unlink()
