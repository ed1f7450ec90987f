import time

PATIENCE_SECONDS = 30


def wait_until(condition, what, timeout=PATIENCE_SECONDS):
    """Poll until the condition gives something true, and return that."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {timeout} s for {what}")
        time.sleep(0.03)
    return result
