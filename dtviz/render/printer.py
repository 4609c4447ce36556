"""What the formats share: each block goes through the template that is named after its type."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar
from zlib import crc32

from jinja2 import Environment

from dtviz.explain import blocks as b


@dataclass(frozen=True)
class Printer:
    document: b.Document
    templates: Environment

    extension: ClassVar[str]

    def text(self, text: b.Text) -> str:
        raise NotImplementedError

    def blocks(self, blocks: Sequence[b.Block], level: int = 1) -> str:
        return "\n\n".join(self.block(block, level) for block in blocks)

    def block(self, block: b.Block, level: int) -> str:
        name = type(block).__name__.lower()
        number = self.numbers.get(block.label) if isinstance(block, b.Formula) else None
        return self.fill(name, this=block, level=level, number=number, **self.facts(block))

    def fill(self, name: str, /, **facts: Any) -> str:
        template = self.templates.get_template(f"{name}.{self.extension}")
        common = {"text": self.text, "blocks": self.blocks, "points": self.points}
        return template.render(common, document=self.document, **facts).strip("\n")

    def facts(self, block: b.Block) -> dict[str, Any]:
        """What else the block's template needs in this format."""
        return {}

    def points(self, points: float) -> str:
        language = self.document.language
        count = 1 if points == 1 else 2
        return language.text("blocks.points", count=count, points=language.number(points))

    @cached_property
    def numbers(self) -> dict[str, int]:
        return self.document.formula_numbers


@dataclass(frozen=True)
class SourcePrinter(Printer):
    """For a format that people edit, whose pictures are files beside it."""

    path: Path

    def files(self, template: str = "document") -> dict[Path, bytes]:
        body = self.blocks(self.document.blocks)
        source = self.fill(template, body=body)
        return self._pictures | {self.path: f"{source}\n".encode()}

    def attach(self, content: bytes, extension: str) -> str:
        """Put a picture beside the file. Its name needs no quoting in any format."""
        stem = re.sub("[^A-Za-z0-9_-]+", "-", self.path.stem).strip("-_")[:60]
        if stem != self.path.stem:  # two documents must never share a picture's name
            stem = f"{stem}-{crc32(ascii(self.path.stem).encode()):08x}".lstrip("-")
        name = f"{stem}-figure-{len(self._pictures) + 1}.{extension}"
        self._pictures[self.path.with_name(name)] = content
        return name

    @cached_property
    def _pictures(self) -> dict[Path, bytes]:
        return {}
