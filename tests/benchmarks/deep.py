"""Deep suggestions in the window, against the same window without them."""

import statistics
import time

import psutil
from PySide6.QtWidgets import QApplication
from setting import MissingError, Row, percentile
from window import SIZES, document_of, editor, go_to_middle, pause, press

from foreword.prediction.deep import setup as deep_setup

_KEYS = 500
# 170 words a minute, so that the network is often still at work when a key comes.
_MS_BETWEEN_KEYS = 70
_NETWORK = deep_setup.network_folder()


def _memory():
    family = [psutil.Process(), *psutil.Process().children()]
    return sum(p.memory_info().rss for p in family if "python" in p.name()) / 1e6


def _type(window, keys):
    """Times to each key's first bar, and from each word's end to its refined bar."""
    first, refined, painted = [], [], []

    def note_answer():
        QApplication.processEvents()
        if window.area.controller.predictor.deep.is_refined:
            painted.append(time.perf_counter())

    window.service.deep_control.answered.connect(note_answer)
    for key in keys:
        painted.clear()
        began = time.perf_counter()
        first.append(press(window.area.view, key))
        pause(_MS_BETWEEN_KEYS)
        if key == " " and window.area.controller.predictor.deep and window.area.bar.words:
            while not painted and time.perf_counter() < began + 2:
                pause(1)
            refined.append(1000 * (min(painted, default=began + 2) - began))
    window.service.deep_control.answered.disconnect(note_answer)
    return first, refined


def _session(setting, size, is_on):
    (home := setting.new_home()).joinpath("deep").symlink_to(_NETWORK)
    with editor(home) as window:
        window.tabs.open_paths([document_of(setting, size)])
        go_to_middle(view := window.area.view)
        pause(1000)
        memory = _memory()
        window.shared.change_setting("deep", is_on)
        window.service.wait()
        if is_on:
            window.area.controller.predictor.deep.opened.result()
        # In the long document the window of tokens is full, which makes each step slowest.
        for line in setting.keys[-6000:].split(". ") if size == "10 MB" else ():
            view.insertPlainText(f"{line}. ")
            pause(250 if is_on else 10)
        return *_type(window, setting.keys[:_KEYS]), _memory() - memory


def rows(setting):
    if not (_NETWORK / deep_setup.MANIFEST).exists():
        raise MissingError("the network: run `foreword-models deep`")
    for size in SIZES:
        off = _session(setting, size, False)[0]
        on, refined, more = _session(setting, size, True)
        yield Row(f"Word's end to refined bar, p95, {size}", percentile(refined, 95), 60, "ms", 1)
        name = f"Key to first bar with deep on, {{}}, {size}"
        yield Row(name.format("median"), *map(statistics.median, (on, off)), "ms", 1.2)
        yield Row(name.format("p95"), percentile(on, 95), percentile(off, 95), "ms", 1.2)
        yield Row(f"More memory with deep on, {size}", more, 400, "MB", 1)
