"""Talks to the network's own process, in which neither a crash nor a stall can reach the text."""

import os
import pickle
import subprocess
import sys
import threading
import time
import weakref

from foreword.prediction.deep.messages import Message
from foreword.prediction.errors import DeepError

# The runtime has the threads that it needs, and those of NumPy would spin beside them.
_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1"}
# An answer takes a fraction of a second, and opening a few. After this the process has hung.
SECONDS_TO_ANSWER = 60


class NetworkProcess:
    """The network's process, as the predictor sees it."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "foreword.prediction.deep"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _ENVIRONMENT,
        )
        self.stop = weakref.finalize(self, _stop, self._process)

    def ask(self, message: Message) -> object:
        questions, answers = self._process.stdin, self._process.stdout
        assert questions and answers
        deadline = time.monotonic() + SECONDS_TO_ANSWER
        watchdog = threading.Timer(SECONDS_TO_ANSWER, self._process.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            questions.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
            questions.flush()
            answer = pickle.load(answers)
        except OSError, EOFError, ValueError, pickle.UnpicklingError:
            is_late = time.monotonic() > deadline - 0.1
            answer = "the network did not answer" if is_late else "the network's process ended"
        finally:
            watchdog.cancel()
        if isinstance(answer, str):
            raise DeepError(f"Deep suggestions stopped: {answer}")
        return answer


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()
