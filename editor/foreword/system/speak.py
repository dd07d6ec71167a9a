"""Says standard input aloud. A process of its own, so that speech cannot hold up typing."""

import sys

import pyttsx3


def main() -> None:
    engine = pyttsx3.init()
    engine.say(sys.stdin.buffer.read().decode())
    engine.runAndWait()


if __name__ == "__main__":
    main()
