"""The reader of the manual's pages."""

import pytest

from skirmish.games import game_names
from skirmish.ui.manual.pages import parse, read_page
from skirmish.ui.manual.screen import RulesScreen
from skirmish.ui.manual.typesetting import Typesetter

PAGE = """# Title

**F1.** See [the table](table.md), *T3* and `code`.

1. **F2. Named.** One
   - deeper

| Key | Price |
|---|---|
| **F3.** | 1 |
"""


def marked(screen):
    return read_page(screen.page)[screen.marked]


def test_markdown_becomes_blocks():
    assert [(b.kind, b.depth, b.bullet, b.text, b.rules) for b in parse(PAGE)] == [
        ("heading", 1, "", "Title", []),
        ("paragraph", 0, "", "F1. See the table, T3 and code.", ["F1"]),
        ("paragraph", 1, "1.", "F2. Named. One", ["F2"]),
        ("paragraph", 2, "•", "deeper", []),
        ("table", 0, "", "Key Price F3. 1", ["F3"]),
    ]


@pytest.mark.parametrize("page", [*game_names(), "table"])
def test_each_page_is_laid_out_whole_within_its_width(window, page):
    window.show(RulesScreen("fantasy"))
    for placed in Typesetter(window.app.ui, 860, lambda link: False).lay_out(read_page(page)):
        words = "".join(run.text for run in placed.runs).removeprefix(placed.block.bullet)
        assert "".join(words.split()) == "".join(placed.block.text.split())
        assert max(run.rect.right for run in placed.runs) < 880


@pytest.mark.parametrize(
    ("rule", "page"), [("F17", "fantasy"), ("F33", "fantasy"), ("T8", "table")]
)
def test_it_opens_at_a_rule_and_keeps_it_in_view_through_a_resize(window, rule, page):
    screen = window.show(RulesScreen("fantasy", rule))
    assert (screen.page, marked(screen).rules[0]) == (page, rule)
    assert window.sees(f"{rule}.")
    window.resize((1920, 1080))
    assert window.sees(f"{rule}.")


def test_finding_a_rule_or_a_word(window):
    screen = window.show(RulesScreen("fantasy"))
    window.click("Find")
    window.type("morale")
    window.key("return")
    first = screen.marked
    window.key("return")
    assert screen.marked > first
    assert "morale" in marked(screen).text.lower()
    window.type(" of zebras")
    window.key("return")
    assert window.sees("is not on this page")


def test_a_mention_of_a_rule_leads_to_it(window):
    screen = window.show(RulesScreen("fantasy"))
    for _ in range(30):
        if mentions := [label for label in window.labels if label[1:].isdigit()]:
            break
        window.key("page down")
    window.click(mentions[0])
    assert mentions[0] in marked(screen).rules
