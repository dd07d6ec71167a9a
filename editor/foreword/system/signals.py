"""The signals by which the system asks a process to end."""

import signal

_NAMES = ("SIGTERM", "SIGHUP", "SIGINT", "SIGBREAK")


def ending_signals() -> list[int]:
    """Those that this system has, less any that is ignored on purpose, as under nohup."""
    known = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
    return [number for number in known if signal.getsignal(number) != signal.SIG_IGN]
