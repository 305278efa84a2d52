"""Headless Chromium, driven through its DevTools pipe: JSON messages that each end with a NUL."""
import json
import os
import shutil
import select
import subprocess
import tempfile

CHROMIUM = shutil.which(os.environ.get("EVERYPLY_CHROMIUM", "chromium"))
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--remote-debugging-pipe"]


class Browser:
    """One tab. `complaints` has its console messages, exceptions and dialogs."""

    def __init__(self):
        self.profile = tempfile.mkdtemp()
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []  # it will not start otherwise
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh", CHROMIUM, *FLAGS,
             *as_root, f"--user-data-dir={self.profile}"],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.unread, self.session, self.loaded, self.complaints = b"", {}, False, []
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in "Page", "Runtime", "Log":
            self.call(f"{domain}.enable")
        self.call("Emulation.setTouchEmulationEnabled", enabled=True)

    def close(self):
        self.process.terminate()
        self.process.__exit__(None, None, None)
        shutil.rmtree(self.profile, ignore_errors=True)

    def receive(self):
        while b"\0" not in self.unread:
            ready = select.select([self.process.stdout], [], [], 120)[0]
            more = ready and os.read(self.process.stdout.fileno(), 1 << 16)
            if not more:
                raise EOFError("Chromium has ended or does not answer")
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        event = message.get("method")
        self.loaded |= event == "Page.loadEventFired"
        if event == "Page.javascriptDialogOpening":
            raise AssertionError(f"the page opened a dialog: {message}")
        if event in ("Log.entryAdded", "Runtime.exceptionThrown", "Runtime.consoleAPICalled"):
            self.complaints.append(message)
        return message

    def call(self, method, **parameters):
        request = {"id": 1, "method": method, "params": parameters, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        while "id" not in (message := self.receive()):
            pass
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def open(self, path, width=1000, height=800, scheme="light", scripts=True):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=1, mobile=False)
        self.call("Emulation.setEmulatedMedia",
                  features=[{"name": "prefers-color-scheme", "value": scheme}])
        self.call("Emulation.setScriptExecutionDisabled", value=not scripts)
        self.loaded, self.complaints = False, []
        self.call("Page.navigate", url=path.as_uri())
        while not self.loaded:
            self.receive()

    def evaluate(self, expression):
        reply = self.call("Runtime.evaluate", expression=expression, returnByValue=True)
        if "exceptionDetails" in reply:
            raise RuntimeError(f"{expression}: {reply['result']}")
        return reply["result"].get("value")

    def texts(self, selector):
        """The text of each match that is shown."""
        return self.each(selector, "e => e.textContent")

    def point(self, selector, index, across, down):
        element = f"document.querySelectorAll({json.dumps(selector)})[{index}]"
        box = self.evaluate(f"{element}.scrollIntoView({{block: 'center'}});"
                            f"{element}.getBoundingClientRect().toJSON()")
        return {"x": box["x"] + across * box["width"], "y": box["y"] + down * box["height"]}

    def click(self, selector, index=0, across=0.5, down=0.5):
        """Clicks with the mouse, at these shares of the element's width and height."""
        point = self.point(selector, index, across, down)
        for kind in "mousePressed", "mouseReleased":
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **point)

    def hover(self, selector):
        self.call("Input.dispatchMouseEvent", type="mouseMoved",
                  **self.point(selector, 0, 0.5, 0.5))

    def tap(self, selector, index=0):
        point = self.point(selector, index, 0.5, 0.5)
        for kind, points in ("touchStart", [point]), ("touchEnd", []):
            self.call("Input.dispatchTouchEvent", type=kind, touchPoints=points)

    def press(self, *keys):
        for key in keys:
            text = "\r" if key == "Enter" else key if len(key) == 1 else ""
            self.call("Input.dispatchKeyEvent", type="keyDown", key=key, text=text)
            self.call("Input.dispatchKeyEvent", type="keyUp", key=key)

    def each(self, selector, function):
        """What a JavaScript function returns for each match that is shown."""
        return self.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})]"
                             f".filter(e => e.checkVisibility()).map({function})")

    def boxes(self, selector):
        return self.each(selector, "e => e.getBoundingClientRect().toJSON()")
