"""A page reaches nothing outside its project, and its browser does not outlive everyply."""
import pathlib
import select
import signal
import socket
import time

import consoles
import support
from pages import WON, needs_chromium, page

HANGS_AT_A_WIN = page((WON, "for (;;);"))

REACHES_OUT = """
<link rel="preconnect" href="http://HOST"><link rel="stylesheet" href="http://HOST/a.css">
<img src="http://HOST/a.png"><iframe src="http://HOST/"></iframe>
<script>
const read = [];
new WebSocket("ws://HOST/");
navigator.sendBeacon("http://HOST/beacon");
fetch("http://HOST/", {mode: "no-cors"}).catch(() => {});
new WebTransport("https://HOST/").ready.catch(() => {});
read.push(typeof RTCPeerConnection);
for (const address of ["own.txt", "link.txt", "..%2Fsecret.txt", ".hidden", "file://SECRET"]) {
  fetch(address).then((reply) => reply.text()).then((text) => read.push(text.trim()), () => {});
}
</script>"""


def processes_in(folder):
    """Chromium's processes all run within everyply's temporary folder."""
    found = []
    for process in pathlib.Path("/proc").glob("[0-9]*"):
        try:
            if (process / "cwd").readlink().is_relative_to(folder):
                found.append(process)
        except OSError:
            pass  # It has ended, or is another user's.
    return found


@needs_chromium
class Containment(consoles.Case):
    def wait_until(self, condition):
        deadline = time.monotonic() + 300
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)

    def test_no_request_leaves_and_no_other_file_is_read(self):
        stream = socket.create_server(("127.0.0.1", 0))
        self.addCleanup(stream.close)
        datagrams = socket.socket(type=socket.SOCK_DGRAM)
        self.addCleanup(datagrams.close)
        datagrams.bind(("127.0.0.1", 0))
        secret = self.folder / self.write("secret.txt", "secret")
        self.write("site/own.txt", "own")
        self.write("site/.hidden", "hidden")
        (self.folder / "site" / "link.txt").symlink_to(secret)
        reaching = (REACHES_OUT.replace("SECRET", str(secret))
                    .replace("https://HOST", "https://%s:%d" % datagrams.getsockname())
                    .replace("HOST", "%s:%d" % stream.getsockname()))
        self.write("site/index.html", """<body><script>
            setTimeout(() => document.body.append("read: " + read.filter(Boolean)), 100);
            </script>""" + reaching)
        row = self.row("site", status=2)
        self.assertIn("read: undefined,own", row["reason"].split("\n  "))
        self.assertEqual(select.select([stream, datagrams], [], [], 0)[0], [])

    @support.slow
    def test_a_hang_is_an_error_and_the_next_page_is_still_played(self):
        self.write("a.html", HANGS_AT_A_WIN)
        self.write("b.html", page((WON, "missing();")))
        hung, thrown = self.rows("a.html", "b.html", "--timeout", "2", "--jobs", "1", status=1)
        self.assertEqual(len(self.assert_finds(hung, "error", "limit")), 5)
        self.assert_finds(thrown, "error", "crash")

    @support.slow
    def test_running_out_of_memory_is_an_error(self):
        self.write("index.html", page((WON, "for (const a = []; ;) a.push(Array(1e6).fill(1));")))
        row = self.row("index.html", "--memory", "256M", "--timeout", "300", status=1)
        self.assertEqual(len(self.assert_finds(row, "error", "limit")), 5)
        self.assertIn("memory", row["reason"])

    @support.slow
    def test_nothing_is_left_after_a_signal(self):
        self.write("index.html", HANGS_AT_A_WIN)
        for number in signal.SIGINT, signal.SIGKILL:
            with self.subTest(number):
                process = self.start("verify", "index.html", "--timeout", "600")
                self.wait_until(lambda: list(self.temporary.glob("*/*/profile/Default")))
                self.assertTrue(processes_in(self.temporary))
                process.send_signal(number)
                process.wait(timeout=300)
                self.wait_until(lambda: not processes_in(self.temporary))
                self.wait_until(lambda: not list(self.temporary.iterdir()))


if __name__ == "__main__":
    support.main()
