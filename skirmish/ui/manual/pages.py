"""Parsing a Markdown page into a flat list of blocks."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple

from skirmish.folders import BUNDLED

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

FOLDER = BUNDLED / "docs"
RULE = re.compile(r"\b([A-Z]\d{1,2})\b")

Emphasis = Literal["plain", "strong", "code"]


class Span(NamedTuple):
    text: str
    emphasis: Emphasis = "plain"
    link: str = ""


Spans = tuple[Span, ...]


class Block(NamedTuple):
    """A heading, paragraph, piece of code or table. All but a table have one row of one cell."""

    kind: Literal["heading", "paragraph", "code", "table"]
    rows: tuple[tuple[Spans, ...], ...]
    depth: int = 0  # a heading's level, or how many lists it is in
    bullet: str = ""

    @property
    def text(self) -> str:
        cells = (cell for row in self.rows for cell in row)
        return " ".join("".join(span.text for span in cell) for cell in cells)

    @property
    def rules(self) -> list[str]:
        """The numbers of the rules that the block states, not those that it only mentions."""
        strong = [s for row in self.rows for cell in row for s in cell if s.emphasis == "strong"]
        return [found[1] for span in strong if (found := RULE.match(span.text))]


def read_page(name: str) -> list[Block]:
    return parse((FOLDER / f"{name}.md").read_text("utf-8"))


def parse(markdown: str) -> list[Block]:
    from markdown_it import MarkdownIt  # 1 MB that a battle does not need
    from markdown_it.tree import SyntaxTreeNode

    tokens = MarkdownIt("commonmark").enable("table").parse(markdown)
    return list(_blocks(SyntaxTreeNode(tokens)))


def _blocks(parent: "SyntaxTreeNode", depth: int = 0, bullet: str = "") -> Iterator[Block]:
    for node in parent.children:
        match node.type:
            case "heading":
                yield Block("heading", ((tuple(_spans(node)),),), int(node.tag[1]))
            case "paragraph":
                yield Block("paragraph", ((tuple(_spans(node)),),), depth, bullet)
            case "fence" | "code_block":
                yield Block("code", (((Span(node.content.rstrip(), "code"),),),), depth)
            case "table":
                rows = (row for part in node.children for row in part.children)
                yield Block("table", tuple(map(_cells, rows)), depth)
            case "list_item":
                yield from _blocks(node, depth + 1, f"{node.info}." if node.info else "•")
            case _:
                yield from _blocks(node, depth)
        bullet = ""


def _cells(row: "SyntaxTreeNode") -> tuple[Spans, ...]:
    return tuple(tuple(_spans(cell)) for cell in row.children)


def _spans(
    parent: "SyntaxTreeNode", emphasis: Emphasis = "plain", link: str = ""
) -> Iterator[Span]:
    for node in parent.children:
        match node.type:
            case "text":
                yield Span(node.content, emphasis, link)
            case "code_inline":
                yield Span(node.content, "code", link)
            case "softbreak" | "hardbreak":
                yield Span(" ")
            case "strong":
                yield from _spans(node, "strong", link)
            case "link":
                yield from _spans(node, emphasis, str(node.attrs["href"]))
            case "inline" | "em":
                yield from _spans(node, emphasis, link)
