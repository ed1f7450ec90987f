"""An ordinary Firefox, driven by WebDriver BiDi. Playwright needs a build of its own."""

import json
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.support.services import Service, find_program
from tests.support.waiting import PATIENCE_SECONDS, wait_until


class Firefox(Service):
    def command(self):
        program = find_program("firefox-esr", "firefox")
        port = ["--remote-debugging-port", str(self.port)]
        return [program, "--headless", "--no-remote", "--profile", self.folder, *port]

    def answers(self):
        return "WebDriver BiDi listening" in (self.folder / "log").read_text()

    @contextmanager
    def tab(self):
        with connect(f"ws://127.0.0.1:{self.port}/session", proxy=None) as connection:
            yield FirefoxTab(connection)


class FirefoxTab:
    """Clicks and keys are real input. `errors` has what the page's scripts threw."""

    def __init__(self, connection):
        self.connection = connection
        self.ids = count()
        self.errors = []
        self.call("session.new", capabilities={})
        self.tab = {"context": self.call("browsingContext.create", type="tab")["context"]}
        self.call("session.subscribe", events=["log.entryAdded"], contexts=[self.tab["context"]])

    def call(self, method, **params):
        self.connection.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        while (reply := json.loads(self.connection.recv(PATIENCE_SECONDS)))["type"] == "event":
            if reply["params"]["level"] == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url):
        self.call("browsingContext.navigate", url=url, wait="complete", **self.tab)

    def read(self, selector, expression="element.textContent"):
        """The expression's value for each element that matches."""
        elements = f"[...document.querySelectorAll({selector!r})]"
        script = f"JSON.stringify({elements}.map((element) => {expression}))"
        reply = self.call("script.evaluate", expression=script, target=self.tab, awaitPromise=False)
        return json.loads(reply["result"]["value"])

    def wait_for(self, selector):
        return wait_until(lambda: self.read(selector), selector)

    def click(self, selector):
        [box] = self.read(selector, "element.getBoundingClientRect()")
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [{"type": "pointerMove", "x": x, "y": y}, *presses])

    def type(self, keys):
        self._act("key", [{"type": t, "value": key} for key in keys for t in ("keyDown", "keyUp")])

    def _act(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self.call("input.performActions", actions=[source], **self.tab)
