"""Waiting for an event in a guest, which may have only the standard library."""

import time


def wait_for(condition, what, timeout_s=60, every_s=0.05):
    """Return the first true value of `condition()`."""
    deadline = time.monotonic() + timeout_s
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {timeout_s} s for {what}")
        time.sleep(every_s)
    return value
