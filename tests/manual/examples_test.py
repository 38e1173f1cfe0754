"""Runs the examples of every page of the manual. docs/architecture.md says how to write one."""

import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from pages import PAGES, PROGRAM, ROOT, blocks_of, command_names, spans_of

# Any other line of a block of commands must run Lanescope.
LEFT_OUT = re.compile(
    r"""
      (sudo|apt|apt-get|git|update-[a-z-]+)\s             # These change the system or need the network.
    | (cmake|ninja|ctest)\s | scripts/(?!run\s)           # These build.
    | (hyperfine|xvfb-run)\s | (build|tests/bench)/       # These are benchmarks that take minutes.
    """,
    re.VERBOSE,
)
COMMANDS = command_names()


@dataclass
class Example:
    arguments: list[str]
    status: int = 0
    # Lines of the output, in order. The manual may leave others out.
    shown: list[str] = field(default_factory=list)


def example_of(line: str) -> Example | None:
    """Nothing for a line that is left out."""
    words = shlex.split(line, comments=True)
    if not words or LEFT_OUT.match(" ".join(words)):
        return None
    if words[0] not in ("lanescope", "scripts/run"):
        raise ValueError(f"Cannot run `{line}`. Fence its block as ```text, or add it to LEFT_OUT.")
    arguments = words[1:]
    # The window takes the same arguments as `run`, and has tests of its own.
    if arguments and arguments[0] not in COMMANDS and not arguments[0].startswith("-"):
        arguments.insert(0, "run")
    status = re.search(r"# exits with (\d+)", line)
    return Example(arguments, int(status[1]) if status else 0) if arguments else None


def examples_in_session(text: str) -> Iterator[Example]:
    for part in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
        line, *shown = part.splitlines()
        if example := example_of(line):
            example.shown = [each for each in shown if each]
            yield example


def is_whole_command(code: str) -> bool:
    """Running text also has commands' bare names, and patterns such as `lanescope run TARGET`."""
    return bool(re.match(r"lanescope \S+ \S", code)) and not re.search(r"\b[A-Z]+\b|…", code)


def read_page(page: Path) -> tuple[dict[str, str], list[Example]]:
    """Gives the page's files by name, and its examples."""
    files: dict[str, str] = {}
    examples: list[Example] = []
    for block in blocks_of(page):
        if block.type == "code_block" or block.info == "sh":
            examples += filter(None, map(example_of, block.content.splitlines()))
        elif block.info == "console":
            examples += examples_in_session(block.content)
        elif block.type == "fence" and block.info not in ("text", "bash"):
            named = re.match(r"(?://|#) (\S+\.\w+)\n", block.content)
            if not named or named[1] in files:
                raise ValueError(f"Lines {block.map}: start the block with a comment that names a new file.")
            files[named[1]] = block.content
    codes = [span.content for span in spans_of(page) if span.type == "code_inline"]
    examples += filter(None, map(example_of, dict.fromkeys(filter(is_whole_command, codes))))
    for name, text in files.items():
        is_run = any(name in example.arguments for example in examples)
        if not is_run and not any(f'"{name}"' in other for other in files.values()):
            examples.append(Example(["grade" if "[exercise]" in text else "run", name]))
    return files, examples


class Examples(unittest.TestCase):
    def check(self, example: Example, folder: str) -> None:
        done = subprocess.run([PROGRAM, *example.arguments], cwd=folder, stdin=subprocess.DEVNULL, check=False,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
        self.assertEqual(done.returncode, example.status, done.stdout)
        printed = iter(done.stdout.splitlines())
        for line in example.shown:
            self.assertTrue(line in printed, f"`{line}` is not in its place in:\n{done.stdout}")

    def check_page(self, page: Path) -> list[Example]:
        files, examples = read_page(page)
        with tempfile.TemporaryDirectory(prefix="manual é ") as folder:
            # What the manual supposes its reader to have.
            shutil.copytree(ROOT / "tests/manual/supposed", folder, dirs_exist_ok=True)
            shutil.copy(ROOT / "kernels/exercise/solutions/tree-sum.cl", Path(folder, "sum-solution.cl"))
            Path(folder, "homework").symlink_to(os.environ["LANESCOPE_HOST"])
            for name, text in files.items():
                Path(folder, name).write_text(text, encoding="utf-8")
            for example in examples:
                with self.subTest(command=shlex.join(example.arguments)):
                    self.check(example, folder)
        return examples

    def test_every_page(self) -> None:
        shown: set[str] = set()
        for page in PAGES:
            with self.subTest(page=page.name):
                shown.update(example.arguments[0] for example in self.check_page(page))
        self.assertEqual(set(COMMANDS) - shown, set(), "These commands have no example.")

    def test_the_autograder(self) -> None:
        page = ROOT / "docs/exercises.md"
        scripts = [(each, block.content) for each in PAGES for block in blocks_of(each) if block.info == "bash"]
        self.assertEqual([each for each, _ in scripts], [page])
        solution = (ROOT / "kernels/exercise/solutions/tree-sum.cl").read_text(encoding="utf-8")
        files = {f"source/{name}": text for name, text in read_page(page)[0].items()}
        files |= {"source/sum-solution.cl": solution, "submission/README.txt": "", "run_autograder": scripts[0][1]}
        environment = os.environ | {"PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"}
        for answer, points in ((solution, 20), (files["source/sum.cl"], 0), ("kernel void sum(", 0)):
            with self.subTest(answer=answer), tempfile.TemporaryDirectory(prefix="autograder é ") as folder:
                for name, text in (files | {"submission/mine.cl": answer, "results/stdout": ""}).items():
                    Path(folder, name).parent.mkdir(exist_ok=True)
                    Path(folder, name).write_text(text, encoding="utf-8")
                Path(folder, "run_autograder").chmod(0o700)
                subprocess.run([Path(folder, "run_autograder")], env=environment, capture_output=True, check=True)
                results = json.loads(Path(folder, "results/results.json").read_text(encoding="utf-8"))
                self.assertEqual(results["score"], points)
                self.assertEqual([test["max_score"] for test in results["tests"]], [2] * 6 + [8])
