"""Installs the product as a user would, and uses it from another folder: `python -m tests.wheel_check [git]`.

It builds a wheel, or with `git` installs the last commit by URL. It takes too long to be one of the tests.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.driving import QUIET, Tab, chromium_path, serving
from tests.helpers import MIDDLE, ROOT


def snapshot(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


def install(folder, from_git):
    venv.create(folder / "env", with_pip=True)
    scripts = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    source = f"git+{ROOT.as_uri()}"
    if not from_git:
        subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, ROOT], check=True)
        (source,) = folder.glob("*.whl")
    subprocess.run([shutil.which("pip", path=scripts), "install", "-q", source], check=True)
    return shutil.which("nothanks", path=scripts)


def check(folder, from_git):
    nothanks, elsewhere = install(folder, from_git), folder / "elsewhere"
    package = next(folder.rglob("site-packages/analysis"))
    before = snapshot(package)
    elsewhere.mkdir()
    for name in ("analysis", "engine", "dashboard"):
        (elsewhere / f"{name}.py").write_text("raise SystemExit('a file of the user was imported')")
    os.environ["NOTHANKS_CACHE"] = str(folder / "cache")

    command = [nothanks, "advise", MIDDLE, "--json"]
    first, second = (subprocess.run(command, cwd=elsewhere, capture_output=True, text=True, check=True) for _ in "12")
    assert "Compiling" in first.stderr
    assert not second.stderr
    assert json.loads(second.stdout)["position"] == MIDDLE

    rows = subprocess.run([nothanks, "simulate", "expert,mixed,mixed"], cwd=elsewhere, capture_output=True, check=True)
    assert len(rows.stdout.splitlines()) == 1 + 3000
    script = [shutil.which("python", path=Path(nothanks).parent), "-I", "-c"]
    subprocess.run([*script, "from analysis import *; from dashboard.figures import figure"], check=True)
    without_extra = subprocess.run([*script, "import analysis.rl"], capture_output=True, text=True)
    assert ".[rl]" in without_extra.stderr

    with serving(elsewhere, [nothanks]) as (address, _), sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium_path(), args=QUIET)
        tab = Tab(browser.new_page(), f"{address}/?p={MIDDLE}")
        tab.verdict_on(MIDDLE)
        background = tab.page.locator(".stApp").evaluate("(app) => getComputedStyle(app).backgroundColor")
        assert background == "rgb(250, 247, 241)", "the theme is missing"
        Tab(browser.new_page(), f"{address}/learn?topic=lessons").shows("Scoring and runs")
    assert snapshot(package) == before, "it wrote to its own folder, which may be read-only"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        check(Path(scratch), sys.argv[1:] == ["git"])
    print("The installed product works.")
