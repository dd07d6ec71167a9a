"""Against the real accessibility tree, over AT-SPI."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from ui.desktop import needs_x, wait_for

LAUNCHER = Path("/usr/libexec/at-spi-bus-launcher")
CONTROLS = {"push button", "button", "text", "check box", "menu item", "page tab", "combo box"}


@needs_x
@pytest.mark.skipif(not (LAUNCHER.exists() or os.environ.get("CI")), reason="needs AT-SPI")
def test_controls_are_named_and_words_are_announced(desktop, home, small_model, tmp_path):
    (home / "settings.json").write_text('{"version": 1, "announce_highlight": true}')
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
    desktop.start_editor("--model", small_model)

    def heard(words):
        lines = log.read_text().split("\n")[1:-1]
        return next((event for event in map(json.loads, lines) if event["said"] == words), None)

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
