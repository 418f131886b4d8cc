"""Timing and tables."""

import subprocess
import sys
import time


def best_times(calls, rounds=9):
    """The best time of each call. They take turns, so that a busy moment does not fall on just one."""
    best = dict.fromkeys(calls, float("inf"))
    for _ in range(rounds):
        for name, call in calls.items():
            started = time.perf_counter()
            call()
            best[name] = min(best[name], time.perf_counter() - started)
    return best


def over(check, boards):
    def call():
        for board in boards:
            check(board)

    return call


# A child's peak memory starts at its parent's, so a small process stands between.
_WATCHER = """
import resource, subprocess, sys, time
started = time.perf_counter()
code = subprocess.call(sys.argv[1:])
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, code)
"""


def run_process(*command):
    """Seconds, peak megabytes, exit code and output."""
    watched = subprocess.run(
        [sys.executable, "-S", "-c", _WATCHER, *map(str, command)], capture_output=True, check=True
    )
    *output, last = watched.stdout.decode().splitlines()
    seconds, kilobytes, code = last.split()
    return float(seconds), int(kilobytes) * 1024 / 1e6, int(code), "\n".join(output)


def duration(seconds):
    unit, scale = next(
        (u, s) for u, s in (("s", 1), ("ms", 1e3), ("µs", 1e6), ("ns", 1e9)) if seconds * s >= 1 or u == "ns"
    )
    return f"{seconds * scale:.3g} {unit}" if seconds * scale < 999 else f"{seconds * scale:.0f} {unit}"


def table(title, header, rows):
    print(f"\n### {title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(map(str, row))} |", flush=True)
