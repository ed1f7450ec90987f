"""Real touches, through Chromium's own input pipeline, which makes taps and clicks of them."""

import time


def centre(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


class Finger:
    """Its touches carry their own times, so a slow machine doesn't make a tap a long press."""

    def __init__(self, page):
        self._screen = page.context.new_cdp_session(page)
        self._now = time.time()

    def down(self, point, after=0.0):
        self._send("touchStart", [point], after)

    def up(self, after=0.05):
        self._send("touchEnd", [], after)

    def tap(self, point, after=0.0):
        self.down(point, after)
        self.up()

    def _send(self, kind, points, after):
        self._now += after
        event = {"type": kind, "touchPoints": points, "timestamp": self._now}
        self._screen.send("Input.dispatchTouchEvent", event)
