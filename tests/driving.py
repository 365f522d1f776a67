"""A dashboard server on loopback, and a browser tab that uses it as a person would."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.helpers import ROOT

PATIENCE = 1000 * int(os.environ.get("BROWSER_SECONDS", "60"))  # for each step
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--process-per-site",  # so that tabs share their compiled scripts
]
LAUNCH = [
    sys.executable,
    "-P",
    "-c",
    f"import sys; sys.path.append({str(ROOT)!r}); from dashboard.launch import main; main()",
]

# Timed in the page, since a busy machine would stretch the gap between two commands.
TWO_TAPS = """async (element, gap) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  const at = { clientX: x + width / 2, clientY: y + height / 2, bubbles: true, detail: 1 };
  const tap = () => document.elementFromPoint(at.clientX, at.clientY).dispatchEvent(new MouseEvent("click", at));
  const waited = new Promise((resolve) => setTimeout(resolve, gap));
  tap();
  await waited;
  tap();
}"""

LAGGING = """window.WebSocket = class extends WebSocket {
  constructor(...address) {
    super(...address);
    window.socket = this;
    this.addEventListener("message", (event) => {
      if (!window.lag || !event.isTrusted) return;
      event.stopImmediatePropagation();
      setTimeout(() => this.dispatchEvent(new MessageEvent("message", { data: event.data })), lag);
    });
  }
  send(data) {
    window.lag ? setTimeout(() => super.send(data), lag) : super.send(data);
  }
};"""
# No run is going on and no tap waits, at several looks in a row, since a tap starts its run a moment later.
AT_REST = """() => {
  const has = (selector) => document.querySelector(selector);
  const rests = has("[data-test-script-state=notRunning]") && !has(".surface[aria-busy=true]");
  window.looksAtRest = rests ? (window.looksAtRest ?? 0) + 1 : 0;
  return looksAtRest > 3 && !(window.looksAtRest = 0);
}"""

AXE = Path(sys.prefix, "node_modules", "axe-core", "axe.min.js")
AXE_FAULTS = """async () => {
  const { violations, passes } = await axe.run({ include: [".surface", "[data-testid=stHtml]"] });
  const faults = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 120)}`));
  return passes.length ? faults : ["Nothing was checked."];
}"""


def lacking(reason):
    """Skip a test for want of a program. CI installs them all, so there it fails."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def chromium_path():
    # The headless shell is the same engine, and runs these tests a fifth faster.
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome"]
    return next(filter(None, map(shutil.which, [os.environ.get("CHROMIUM", ""), *names])), None)


@contextmanager
def listening(command, host, port, **options):
    """Yields a process once it has opened this port, and kills it afterwards."""
    process = subprocess.Popen([str(word) for word in command], stdin=subprocess.DEVNULL, **options)
    try:
        for _ in range(1800):
            with socket.socket() as client:
                if client.connect_ex((host, port)) == 0:
                    break
            assert process.poll() is None, f"{command} stopped"
            time.sleep(0.1)
        yield process
    finally:
        process.kill()
        process.wait()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(folder, command=LAUNCH, port=0, library=None, host="127.0.0.1"):
    """Yields the address and the process."""
    port = port or free_port()
    storage = ["--library", library] if library else ["--no-library"]
    with listening(
        [*command, "--port", port, "--no-browser", "--host", host, *storage], host, port, cwd=folder
    ) as server:
        yield f"http://{host}:{port}", server


@contextmanager
def hosting(data, *flags, port=0, public_name=None, **options):
    """The same for `nothanks serve`."""
    port = port or free_port()
    address = f"http://127.0.0.1:{port}"
    command = [*LAUNCH, "serve", "--data", data, "--public-name", public_name or address, "--port", port, *flags]
    with listening(command, "127.0.0.1", port, **options) as server:
        yield address, server


class Tab:
    def __init__(self, page, url):
        self.page, self.requests = page, []
        page.set_default_timeout(PATIENCE)
        page.on("request", lambda request: self.requests.append(request.url))
        page.add_init_script(LAGGING)
        page.goto(url)
        self.settle()

    def settle(self):
        self.page.wait_for_selector(".st-key-nav")
        self.page.wait_for_function(AT_REST, polling=40)

    def lag(self, milliseconds):
        """Each way."""
        self.page.evaluate("lag => window.lag = lag", milliseconds)

    def sleep(self):
        """As a phone that locks: the page is frozen, and its connection is gone when it wakes."""
        browser = self.page.context.new_cdp_session(self.page)
        self.page.evaluate("setTimeout(() => socket.close())")
        browser.send("Page.setWebLifecycleState", {"state": "frozen"})
        time.sleep(1)
        browser.send("Page.setWebLifecycleState", {"state": "active"})

    def tap(self, *taps):
        for tap in taps:
            # A pass that followed the last one at once would be taken for a bounce.
            self.page.locator(f'button[data-tap="{tap}"]').first.click(delay=110 * tap.startswith("play p"))

    def tap_twice(self, locator, milliseconds, settle=True):
        """As a finger does: on one spot, whatever has come to lie there."""
        locator.click(trial=True)
        locator.evaluate(TWO_TAPS, milliseconds)
        if settle:
            self.settle()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label).click()
        self.page.get_by_role("option", name=option).click()
        self.settle()

    def comes_to_hold(self, key, value):
        """Wait until a field of the link has this value, and check that it stays so."""
        self.page.wait_for_function("([k, v]) => new URLSearchParams(location.search).get(k) === v", arg=[key, value])
        self.settle()
        assert self.field(key) == value

    def click(self, text):
        self.page.get_by_text(text, exact=True).first.click()
        self.settle()

    def type(self, label, text):
        box = self.page.get_by_role("textbox", name=label, exact=True)
        box.fill(text)
        box.press("Enter")

    def shows(self, text):
        self.page.get_by_text(text).first.wait_for()

    def verdict_on(self, position):
        card = self.page.locator(f'.verdict[data-position="{position}"][data-finished="True"]')
        card.wait_for()
        return card

    def field(self, key):
        return parse_qs(urlsplit(self.page.url).query).get(key, [None])[0]

    def check_access(self):
        """Run axe-core in both themes. It must find nothing in our own markup; Streamlit's is not ours to mend."""
        if not AXE.exists():
            lacking("No axe-core; run `npm install --no-save --prefix .venv axe-core`")
        self.page.evaluate(AXE.read_text(encoding="utf-8"))
        self.page.add_style_tag(content="* { transition: none !important }")
        for scheme in ("light", "dark"):
            self.page.emulate_media(color_scheme=scheme)
            expect(self.page.locator(".stApp")).to_have_css("color-scheme", scheme)
            faults = self.page.evaluate(AXE_FAULTS)
            assert not faults, (scheme, faults)

    def tap_point(self, point):
        """Plotly takes a tap only on a point whose label it is showing."""
        point.hover(force=True)
        self.page.locator(".hoverlayer .hovertext").first.wait_for()
        self.page.mouse.down()
        self.page.mouse.up()
