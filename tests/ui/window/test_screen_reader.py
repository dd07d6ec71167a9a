"""Against the real accessibility tree, over AT-SPI."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from ui.desktop import needs_x, wait_for

LAUNCHER = Path("/usr/libexec/at-spi-bus-launcher")
CONTROLS = {"push button", "button", "text", "check box", "menu item", "page tab", "combo box"}


pytestmark = [
    needs_x,
    pytest.mark.skipif(not (LAUNCHER.exists() or os.environ.get("CI")), reason="needs AT-SPI"),
]


@pytest.fixture
def heard(desktop, home, tmp_path):
    """Finds the announcement that has these words, with the controls that showed then."""
    desktop.environment |= {
        "XDG_RUNTIME_DIR": str(home),
        "QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1",
        "GSETTINGS_BACKEND": "memory",
    }
    bus = desktop.spawn(
        ["dbus-daemon", "--session", "--print-address"], stdout=subprocess.PIPE, text=True
    )
    desktop.environment["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().strip()
    log = tmp_path / "heard"
    with log.open("w") as output:
        desktop.spawn(
            ["/usr/bin/python3", Path(__file__).with_name("screen_reader.py")], stdout=output
        )
    wait_for(log.read_text)

    def heard(words):
        lines = log.read_text().split("\n")[1:-1]
        return next((event for event in map(json.loads, lines) if is_said(words, event)), None)

    return heard


def is_said(words, event):
    return event["said"].startswith(words[:-1]) if words[-1] == "…" else event["said"] == words


def test_the_welcome_is_announced_and_its_choices_are_named(desktop, heard, small_model):
    desktop.start_editor("--model", small_model)
    assert "F6 goes to its choices" in wait_for(lambda: heard("Welcome.…"))["said"]
    desktop.xdotool("type", "the gard")
    wait_for(lambda: desktop.xdotool("key", "Tab") or heard("garden"))
    assert ["check box", "Large targets"] in heard("garden")["tree"]


def test_controls_are_named_and_words_are_announced(desktop, heard, home, small_model):
    (home / "settings.json").write_text('{"version": 1, "announce_highlight": true}')
    desktop.start_editor("--model", small_model)
    desktop.xdotool("type", "the gard")
    tree = wait_for(lambda: heard("Suggested: garden"))["tree"]
    desktop.xdotool("key", "Tab")
    wait_for(lambda: heard("garden"))
    assert ["text", "Document"] in tree
    assert any(name == "garden" and role.endswith("button") for role, name in tree)
    assert [role for role, name in tree if role in CONTROLS and not name] == []
    desktop.xdotool("type", "becuase ")
    desktop.xdotool("key", "F7")
    told = wait_for(lambda: heard("1 of 1. “becuase” is not a known word. Suggested: because"))
    assert [role for role, name in told["tree"] if role in CONTROLS and not name] == []
