"""The manual's rule pages as the window shows them, and the glossary that they hold."""

import re
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from game.assets import MANUAL, RULE_PAGES
from game.engine.scenario import Info
from game.engine.sides import NEUTRAL
from game.engine.text import bold, name, plain, typed
from game.engine.warband import RuleSystem
from game.errors import UserError
from game.rules.written.rulebook import chapters
from game.rules.written.warband import WrittenSystem
from game.scenarios import SCENARIOS
from game.storage.files import read_file

_OURS = re.compile(r"\(our rulings?\)", re.IGNORECASE)
_ENTRY = re.compile(r"\[b\]([^\[]+?)[.:]?\[/\]")
_MOST_TERMS = 4
_PAGE_LIMIT = 2**20


class Block(NamedTuple):
    kind: Literal["heading", "paragraph", "item", "row"]
    cells: tuple[str, ...]
    """Rule text. An item has its bullet and its text; only a row of a table has more."""
    level: int = 0
    """Of a heading, or how deep an item lies."""
    shares: tuple[float, ...] = ()
    """Of a row: how much of the table's width each column takes."""


class Section(NamedTuple):
    title: str
    blocks: tuple[Block, ...]


def _markup(node: SyntaxTreeNode) -> str:
    if node.type in ("softbreak", "hardbreak"):
        return " "
    if node.type == "image":
        return ""
    if not node.children:
        return _OURS.sub(lambda mark: name(mark[0], NEUTRAL), node.content.replace("[", "[["))
    inner = "".join(_markup(child) for child in node.children)
    return bold(inner) if node.type in ("strong", "th") else inner


def _blocks(node: SyntaxTreeNode, depth: int = 0) -> Iterator[Block]:
    if node.type == "heading":
        yield Block("heading", (_markup(node),), int(node.tag[1]))
    elif node.type in ("paragraph", "fence", "code_block"):
        yield Block("paragraph", (_markup(node).strip(),), depth)
    elif node.type == "list_item" and node.children:
        yield Block("item", (f"{node.info}." if node.info else "•", _markup(node.children[0])), depth)
        for child in node.children[1:]:
            yield from _blocks(child, depth + 1)
    elif node.type == "table":
        rows = [
            tuple(_markup(cell) for cell in row.children) for part in node.children for row in part.children
        ]
        needs = [(3 + max(len(plain(cell)) for cell in column)) ** 0.7 for column in zip(*rows, strict=True)]
        yield from (Block("row", row, shares=tuple(need / sum(needs) for need in needs)) for row in rows)
    else:
        for child in node.children:
            yield from _blocks(child, depth)


def parse(page: str) -> tuple[Block, ...]:
    return tuple(
        _blocks(SyntaxTreeNode(MarkdownIt("commonmark", {"html": False}).enable("table").parse(page)))
    )


@lru_cache
def _page(system: RuleSystem) -> tuple[Block, ...]:
    if isinstance(system, WrittenSystem) and system.carried:
        return tuple(_written_page(system))
    return parse(read_file(RULE_PAGES / f"{system.id}.md", _PAGE_LIMIT).decode())


def _written_page(system: WrittenSystem) -> Iterator[Block]:
    for title, items in chapters(system).items():
        yield Block("heading", (title,), 2)
        yield from (Block("item", ("•", text), depth) for depth, text in items)


def _grouped(blocks: Iterable[Block], names: Container[str] = ()) -> list[Section]:
    """A section for each main heading, and for any lesser one among the names."""
    groups: list[tuple[str, int, list[Block]]] = []
    for block in blocks:
        title = plain(block.cells[0])
        opens = block.kind == "heading" and (
            block.level <= max(2, groups[-1][1] if groups else 0) or title.casefold() in names
        )
        if opens or not groups:
            groups.append((title if block.level > 1 else "Overview", block.level, []))
        groups[-1][2].append(block)
    return [Section(title, tuple(blocks)) for title, _, blocks in groups if len(blocks) > 1]


@lru_cache
def manual_page(page: str) -> list[Section]:
    """Such as "campaign", or "rules/trench"."""
    blocks = parse(read_file(MANUAL / f"{page}.md", _PAGE_LIMIT).decode())
    return _grouped(block for block in blocks if any(block.cells))


def sections(info: Info) -> list[Section]:
    """The scenario's own section first, then its rule system's. Other scenarios' are left out."""
    names = {scenario.info.name.casefold() for scenario in SCENARIOS.values()}
    found = _grouped(_page(info.system), names)
    own = [section for section in found if section.title.casefold() == info.name.casefold()]
    if info.mission:
        blocks = (
            Block("heading", (typed(info.name),), 2),
            *(Block("item", ("•", line)) for line in info.briefing),
        )
        own = [Section(typed(info.name), blocks)]
    return own + [section for section in found if section.title.casefold() not in names]


@lru_cache
def glossary(system: RuleSystem) -> dict[str, str]:
    """From each term to its whole entry. "Move (M)" is found as either, and so is "Aim, Brace"."""
    entries: dict[str, str] = {}
    for block in _page(system):
        if block.kind == "item" and (opening := _ENTRY.match(block.cells[1])):
            for term in (opening[1], *re.split(r"[(),/]", opening[1])):
                entries.setdefault(re.sub(r" [NXnx]$", "", term.strip()), block.cells[1])
    entries.pop("", None)
    return entries


@lru_cache(maxsize=1024)
def explain(system: RuleSystem, text: str) -> str:
    """A tooltip: the entry for a term, or else the entries for the terms that a text mentions."""
    try:
        entries, words = glossary(system), plain(text).strip()
    except UserError:
        return ""  # A lost page costs its tooltips, never the battle. The rules panel says what is wrong.
    if exact := entries.get(words) or entries.get(words.capitalize()) or entries.get(words.title()):
        return exact
    # A single letter is a stat only when it stands alone: "A" also begins sentences.
    terms = sorted((term for term in entries if len(term) > 1), key=len, reverse=True)
    mentioned = re.findall(rf"(?<!\w)({'|'.join(map(re.escape, terms))})s?(?!\w)", words) if terms else []
    # Failing that, a term in lower case will do, as in "The relic".
    mentioned = mentioned or [word.title() for word in re.findall(r"\w\w+", words) if word.title() in entries]
    return "\n".join(list(dict.fromkeys(entries[term] for term in mentioned))[:_MOST_TERMS])
