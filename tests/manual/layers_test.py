"""The sources include only what the table of layers in docs/architecture.md allows. Linking cannot see to headers."""

import re
import unittest
from collections.abc import Iterator
from pathlib import Path

from pages import ROOT

LAYERS: list[str] = re.findall(r"(?m)^\| `((?:core|ui)/\w+|app)` \|", (ROOT / "docs/architecture.md").read_text())
SOURCES = [path for top in ("app", "core", "ui") for path in (ROOT / top).rglob("*") if path.suffix in (".cpp", ".h")]
MOST_SOURCES_IN_A_FOLDER = 20

# Headers that only some folders may include. The window must load neither Clang nor a driver.
CONFINED = {
    r"(clang|llvm)/.*": ("core/instrument/",),
    r"core/instrument/.*": ("core/instrument/", "app/instrument/"),
    r"CL/.*": ("core/device/opencl/", "app/layer/"),
    r"core/device/opencl/.*": ("core/device/opencl/", "app/worker/"),
    r"Q(Widget|Application)": ("ui/kit/", "ui/plot/", "ui/panels/", "ui/pages/", "ui/window/", "app/"),
}


def layer_of(path: str) -> int | None:
    return next((position for position, layer in enumerate(LAYERS) if path.startswith(layer + "/")), None)


def includes() -> Iterator[tuple[str, str]]:
    for source in SOURCES:
        for header in re.findall(r'(?m)^#include [<"](.*)[>"]', source.read_text(encoding="utf-8")):
            yield str(source.relative_to(ROOT)), header


class Layers(unittest.TestCase):
    def test_every_source_is_in_a_layer(self) -> None:
        self.assertEqual([source for source in SOURCES if layer_of(str(source.relative_to(ROOT))) is None], [])

    def test_no_layer_includes_a_later_one(self) -> None:
        self.assertEqual([pair for pair in includes() if (layer_of(pair[1]) or 0) > (layer_of(pair[0]) or 0)], [])

    def test_libraries_stay_in_their_folders(self) -> None:
        for pattern, folders in CONFINED.items():
            users = {source for source, header in includes() if re.fullmatch(pattern, header)}
            with self.subTest(headers=pattern):
                self.assertTrue(users)
                self.assertEqual({source for source in users if not source.startswith(folders)}, set())

    def test_no_folder_is_crowded(self) -> None:
        folders: set[Path] = {source.parent for source in SOURCES}
        self.assertEqual({each for each in folders if len(list(each.glob("*.cpp"))) > MOST_SOURCES_IN_A_FOLDER}, set())
