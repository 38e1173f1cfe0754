"""What the manual names exists, and it names every option."""

import json
import os
import re
import unittest
from pathlib import Path
from urllib.parse import SplitResult, unquote, urlsplit

from pages import PAGES, ROOT, blocks_of, command_names, output_of, spans_of


def anchors_of(page: Path) -> set[str]:
    """As GitHub makes them of headings."""
    blocks = blocks_of(page)
    headings = [text.content for opening, text in zip(blocks, blocks[1:]) if opening.type == "heading_open"]
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page: Path) -> list[SplitResult]:
    links = [str(span.attrs.get("href") or span.attrs.get("src") or "") for span in spans_of(page)]
    return [link for link in map(urlsplit, filter(None, links)) if not link.scheme]


def codes_of(page: Path) -> list[str]:
    return [span.content for span in spans_of(page) if span.type == "code_inline"]


def options_in(text: str) -> set[str]:
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", text))


class References(unittest.TestCase):
    def test_links_lead_somewhere(self) -> None:
        for page in PAGES:
            for link in links_of(page):
                with self.subTest(page=page.name, link=link.geturl()):
                    target = page.parent / unquote(link.path) if link.path else page
                    self.assertTrue(target.exists())
                    if link.fragment:
                        self.assertIn(link.fragment, anchors_of(target))

    def test_the_readme_leads_to_every_page(self) -> None:
        readme, *others = PAGES
        self.assertEqual(set(others) - {ROOT / link.path for link in links_of(readme)}, set())

    def test_files_and_lessons_exist(self) -> None:
        listed = json.loads(output_of("list", "--json"))
        ids = {each["id"] for each in listed["lessons"] + listed["exercises"] + listed["lectures"]}
        families = {each.partition("/")[0] for each in ids}
        for page in PAGES:
            for code in codes_of(page):
                path = re.fullmatch(r"([a-z]+)/[a-z0-9_./-]+", code)
                with self.subTest(page=page.name, name=code):
                    if path and path[1] in families:
                        self.assertIn(code, ids)
                    elif path and not path[1].startswith("build") and (ROOT / path[1]).is_dir():
                        self.assertTrue((ROOT / code).exists())

    def test_options_are_those_of_the_program(self) -> None:
        commands = command_names()
        options = options_in(output_of("--help") + "".join(output_of(command, "--help") for command in commands))
        for page in (ROOT / "docs/commands.md", Path(os.environ["LANESCOPE_MAN_PAGE"])):
            with self.subTest(page=page.name):
                text = page.read_text(encoding="utf-8").replace("\\-", "-")
                self.assertEqual(options_in(text), options)
                for command in commands:
                    self.assertRegex(text, rf'(?m)^(lanescope |\.BI? "?){command}\b')
