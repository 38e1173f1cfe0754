"""The manual's pages, as the tests of it read them."""

import os
import subprocess
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
PROGRAM = Path(os.environ["LANESCOPE_PROGRAM"])


def blocks_of(page: Path) -> list[Token]:
    return list(MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8")))


def spans_of(page: Path) -> list[Token]:
    """The pieces of running text: links, images, code and so on."""
    return [span for block in blocks_of(page) for span in block.children or []]


def output_of(*arguments: str) -> str:
    return subprocess.run([PROGRAM, *arguments], capture_output=True, encoding="utf-8", check=True).stdout


def command_names() -> list[str]:
    listed = output_of("--help").partition("Subcommands:\n")[2].partition("\n\n")[0]
    return [line.split()[0] for line in listed.splitlines()]
