"""Makes docs/typing.gif by typing into the real window, with a new profile.

python docs/make_animation.py
"""

import io
import os
import re
import tempfile
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QBuffer, Qt
from PySide6.QtTest import QTest

from foreword.ui.window.editor import Editor
from foreword.ui.window.main_window import Window
from foreword.ui.window.startup import start_qt

TEXT = "Thank you for your letter. I would like to make an appointment for Wednesday afternoon."
SIZE = 760, 250
COLOURS = 64
# How long a frame shows, in milliseconds.
BEFORE_A_LETTER, BEFORE_A_PICK, AT_THE_END = 300, 750, 3000


def next_key(window: Window) -> str:
    """Tab if the highlighted word is the right one, or else the next character."""
    written = window.area.view.toPlainText()
    if not TEXT.startswith(written):  # A mark takes the place of the pick's space.
        return TEXT[len(written) - 1]
    rest = TEXT[written.rfind(" ") + 1 :]
    word = window.area.highlighted_text
    is_right = word and re.match(rf"{re.escape(word)}\b", rest)
    return "\t" if is_right else TEXT[len(written)]


def picture(window: Window) -> Image.Image:
    QTest.qWait(100)
    window.grab().save(png := QBuffer(), "PNG")
    return Image.open(io.BytesIO(png.data().data())).convert("RGB")


def record(window: Window) -> tuple[list[Image.Image], list[int]]:
    frames, durations = [picture(window)], []
    while window.area.view.toPlainText() != TEXT:
        key = next_key(window)
        durations.append(BEFORE_A_PICK if key == "\t" else BEFORE_A_LETTER)
        QTest.keyClick(window.area.view, Qt.Key.Key_Tab if key == "\t" else key)
        frames.append(picture(window))
    return frames, [*durations, AT_THE_END]


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"FOREWORD_HOME": home, "QT_QPA_PLATFORM": "offscreen"}
        start_qt().setCursorFlashTime(0)
        editor = Editor("en")
        editor.shared.change_setting("theme", "light")
        window = editor.show_main()
        window.resize(*SIZE)
        window.service.wait()
        frames, durations = record(window)
        editor.end()
    # With one palette, each frame stores only what has changed.
    palette = frames[len(frames) // 2].quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    output = Path(__file__).with_name("typing.gif")
    first.save(output, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()
