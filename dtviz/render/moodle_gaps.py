"""Answers as the gaps of a cloze question."""

import math
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from dtviz.explain.exam.answers import Answer, Choice
from dtviz.figures.quoting import printable

# Moodle decodes a choice once and then shows it as HTML. A tilde has no escape at all.
_IN_A_CHOICE = str.maketrans(
    {"&": "&amp;amp;", "<": "&amp;lt;", ">": "&amp;gt;", "}": r"\}", "#": r"\#", "~": "∼"}
)


def weights(answers: Sequence[Answer]) -> list[int]:
    """Moodle takes whole numbers: the smallest ones in the ratio of the points."""
    points = [Fraction(answer.points).limit_denominator(10_000) for answer in answers]
    scale = math.lcm(*(share.denominator for share in points))
    whole = [int(share * scale) for share in points]
    return [weight // math.gcd(*whole) for weight in whole] if any(whole) else [1] * len(whole)


def gap(answer: Answer, weight: int) -> str:
    """Every alternative that a tie allows is right too."""
    if isinstance(answer, Choice):
        choices = (
            ("=" if option in answer.accepted else "%0%") + _choice(option)
            for option in answer.options
        )
        return f"{{{weight}:MULTICHOICE:{'~'.join(choices)}}}"
    values = (answer.value, *answer.alternatives)
    accepted = (f"={_number(value)}:{_number(answer.tolerance)}" for value in values)
    return f"{{{weight}:NUMERICAL:{'~'.join(accepted)}}}"


def _choice(text: str) -> str:
    """A closing backslash would escape the mark that ends the choice."""
    return printable(text).translate(_IN_A_CHOICE) + " " * text.endswith("\\")


def _number(value: float) -> str:
    """With a point, whatever the language: Moodle may read 0,247 as 247."""
    return f"{Decimal(str(value)).normalize() + 0:f}"
