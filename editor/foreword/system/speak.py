"""Says each line of standard input aloud, and answers each with a byte once it is said.

A line starts with the code of its language and a space.

A process of its own, so that speech cannot hold up typing. It falls silent when its input ends.
"""

import os
import shutil
import signal
import sys
import tempfile
import threading
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, NoReturn

import pyttsx3

from foreword.system.voices import Voices

_NEEDS_ESPEAK = "eSpeak is missing. Install the packages espeak-ng and alsa-utils."


def main() -> None:
    # The drivers print, and that must not pass for an answer.
    answers = os.dup(1)
    os.dup2(2, 1)
    # On Windows, a library that loads can hang while another thread waits on standard input.
    texts = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    engine = _start_engine()
    voices = Voices(engine)
    # eSpeak's driver writes each text to a sound file, for a player that it starts.
    folder = tempfile.tempdir = tempfile.mkdtemp(prefix="foreword-speech-")
    if sys.platform != "win32":
        with suppress(PermissionError):  # It leads a group already.
            os.setsid()
    lines = SimpleQueue[str]()

    def leave(problem: object = "") -> NoReturn:
        os.write(2, str(problem).encode(errors="replace"))
        shutil.rmtree(folder, ignore_errors=True)
        if sys.platform != "win32":
            os.killpg(os.getpid(), signal.SIGKILL)
        os._exit(0)

    def listen() -> None:
        for line in texts:
            lines.put(line.decode().rstrip())
        leave()

    threading.Thread(target=listen, daemon=True).start()
    # In pyttsx3 2.99, runAndWait returns too soon with eSpeak, and speaks only once on Windows.
    # So the driver's own loop is run. It ends with each text, except on macOS.
    if sys.platform == "darwin":
        engine.connect("finished-utterance", lambda **_: engine.proxy.endLoop(True))
    engine.connect("error", lambda exception, **_: leave(exception))
    try:
        while True:
            language, _, text = lines.get().partition(" ")
            voices.choose(language)
            engine.say(text)
            engine.proxy.startLoop(True)
            os.write(answers, b".")
    except Exception as error:
        leave(error)


def _start_engine() -> Any:
    try:
        return pyttsx3.init()
    except RuntimeError, OSError:
        if sys.platform in ("win32", "darwin"):  # These have voices of their own.
            raise
        sys.exit(_NEEDS_ESPEAK)


if __name__ == "__main__":
    main()
