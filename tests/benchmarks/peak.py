"""Runs a command, and prints its time and the peak memory of all its processes together."""

import subprocess
import sys
import time

import psutil


def run(command, **options):
    began, peak = time.perf_counter(), 0
    process = psutil.Popen(command, **options)
    while process.poll() is None:
        try:
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        except psutil.NoSuchProcess:
            continue
        time.sleep(0.05)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - began, peak


if __name__ == "__main__":
    seconds, peak = run(sys.argv[1:])
    print(f"{seconds:.1f} s, {peak / 1e9:.2f} GB")
