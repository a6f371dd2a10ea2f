"""The manual's examples are run, with every way out of this computer refused."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from ringsight.cli.options import opened_recipe

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]

GUARDED = """
import os, sys

def refuse(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.bind"):
        host = arguments[1][0] if isinstance(arguments[1], tuple) else None
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    else:
        return
    if host not in (None, "127.0.0.1", "::1"):
        print("Network use:", event, host, file=sys.stderr, flush=True)
        os._exit(99)

sys.addaudithook(refuse)
from ringsight.cli.main import main
sys.exit(main())
"""


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("text", [text for page in PAGES for text in blocks(page, "toml")])
def test_an_example_recipe_opens(tmp_path, text):
    (tmp_path / "example.toml").write_text(text, "utf-8")
    assert opened_recipe(tmp_path / "example.toml").standard.classes


def test_the_tour_runs_without_the_network(tmp_path):
    (tour,) = blocks(ROOT / "docs/command-line.md", "sh")
    # OpenVINO keeps quiet by itself when CI is set.
    environment = {name: value for name, value in os.environ.items() if name != "CI"}
    statuses = []
    for line in [*tour.splitlines(), "ringsight report --out shift.pdf"]:
        command = [sys.executable, "-c", GUARDED, *shlex.split(line)[1:]]
        statuses.append(subprocess.run(command, cwd=tmp_path, env=environment).returncode)
    assert statuses == [0, 1, 0, 0, 0]
    assert len(list((tmp_path / "marked").iterdir())) == 6
    assert len((tmp_path / "parts.csv").read_text("utf-8-sig").splitlines()) == 1 + 3


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    for name, anchor in links:
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
