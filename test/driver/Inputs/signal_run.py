"""signal_run.py worker|parent SIGNAL ARGUMENT...: signals a run once it has a worker."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path


def state_and_parent(process):
    try:
        state, parent = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[:2]
    except OSError:
        return "gone", 0
    return state, int(parent)


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def workers():
    numbers = (int(name) for name in os.listdir("/proc") if name.isdigit())
    return [each for each in numbers if state_and_parent(each)[1] == run.pid]


target, name, *arguments = sys.argv[1:]
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
run = subprocess.Popen(["cuda-tidy", "--no-cache", *arguments])
worker = wait_for(workers)[0]
os.kill(worker if target == "worker" else run.pid, signal.Signals["SIG" + name])
run.wait()
wait_for(lambda: state_and_parent(worker)[0] in ("gone", "Z"))
print(f"status {run.returncode}, no worker left")
