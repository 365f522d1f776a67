"""The product as a user installs it, from a wheel or from the last commit by URL, used from another folder."""

import json
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from tests.driving import Tab, serving
from tests.helpers import DATA, MIDDLE, ROOT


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


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_product_works_from_any_folder(source, browser, tmp_path, monkeypatch):
    if source == "git" and not (ROOT / ".git").exists():
        pytest.skip("This is not a git checkout")
    nothanks, elsewhere = install(tmp_path, source == "git"), tmp_path / "elsewhere"
    package = next(tmp_path.rglob("site-packages/analysis"))
    before = snapshot(package)
    elsewhere.mkdir()
    for name in ("analysis", "engine", "dashboard"):
        (elsewhere / f"{name}.py").write_text("raise SystemExit('a file of the user was imported')")
    monkeypatch.setenv("NOTHANKS_CACHE", str(tmp_path / "cache"))

    command = [nothanks, "advise", MIDDLE, "--json"]
    first, second = (subprocess.run(command, cwd=elsewhere, capture_output=True, text=True, check=True) for _ in "12")
    assert "Compiling" in first.stderr
    assert not second.stderr
    assert json.loads(second.stdout)["position"] == MIDDLE

    rows = subprocess.run([nothanks, "simulate", "expert,mixed,mixed"], cwd=elsewhere, capture_output=True, check=True)
    assert len(rows.stdout.splitlines()) == 1 + 3000
    script = [shutil.which("python", path=Path(nothanks).parent), "-I", "-c"]
    subprocess.run([*script, "from analysis import *; from dashboard.figures import figure"], check=True)
    adding = [nothanks, "library", "add", DATA / "evening.ods", "--library", tmp_path / "library", "--json"]
    assert json.loads(subprocess.run(adding, cwd=elsewhere, capture_output=True, check=True).stdout)["added"] == 2
    without_extra = subprocess.run([*script, "import analysis.rl"], capture_output=True, text=True)
    assert ".[rl]" in without_extra.stderr

    with serving(elsewhere, [nothanks]) as (address, _), browser.new_context() as context:
        tab = Tab(context.new_page(), f"{address}/?p={MIDDLE}")
        tab.verdict_on(MIDDLE)
        background = tab.page.locator(".stApp").evaluate("(app) => getComputedStyle(app).backgroundColor")
        assert background == "rgb(250, 247, 241)", "the theme is missing"
        Tab(context.new_page(), f"{address}/learn?topic=lessons").shows("Scoring and runs")
    assert snapshot(package) == before, "it wrote to its own folder, which may be read-only"
