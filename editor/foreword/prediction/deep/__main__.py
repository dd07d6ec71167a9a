"""The network's process: answers pickled questions on its standard input until that is closed."""

import os
import pickle
import signal
import sys


def serve() -> None:
    from foreword.prediction.deep.comparing import compare
    from foreword.prediction.deep.messages import Comparison, Letters
    from foreword.prediction.deep.network import Network
    from foreword.prediction.deep.rescoring import NeuralRescorer

    opening = pickle.load(sys.stdin.buffer)
    rescorer = NeuralRescorer(network := Network(opening.folder), opening)
    reply(None)
    while True:
        match message := pickle.load(sys.stdin.buffer):
            case Letters():
                reply(rescorer.narrow(message))
            case Comparison():
                reply(compare(network, message))
            case _:
                reply(rescorer.refine(message))


def reply(answer: object) -> None:
    pickle.dump(answer, answers, pickle.HIGHEST_PROTOCOL)
    answers.flush()


# Whatever a library prints must not get among the answers.
answers = os.fdopen(os.dup(1), "wb")
os.dup2(2, 1)
signal.signal(signal.SIGINT, signal.SIG_IGN)
if sys.platform != "win32":
    os.nice(10)  # The window comes first.
try:
    serve()
except EOFError:
    pass
except Exception as error:
    reply(str(error) or type(error).__name__)
