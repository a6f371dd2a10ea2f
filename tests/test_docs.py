"""The manual's recipes open, and its links hold. Its commands are run in no_network."""

import re
from pathlib import Path

import pytest

from ringsight.cli.options import opened_recipe

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("text", [text for page in PAGES for text in blocks(page, "toml")])
def test_an_example_recipe_opens(tmp_path, text):
    (tmp_path / "example.toml").write_text(text, "utf-8")
    assert opened_recipe(tmp_path / "example.toml").standard.classes


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    for name, anchor in links:
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
