"""The answers to a question as typed values. The key, its workbook and Moodle all read these."""

from dataclasses import KW_ONLY, dataclass
from typing import TypeAlias


@dataclass(frozen=True)
class _Answer:
    label: str
    """Plain text in the exercise's language."""
    _: KW_ONLY
    points: float = 0.0
    """Its share of the question's points."""
    revealing: bool = False
    """Its label gives away other answers: it is for the key, and never for a student to read."""


@dataclass(frozen=True)
class Numeric(_Answer):
    """Right if within `tolerance` of `value`, or of one of the `alternatives`."""

    value: float
    """Rounded to `decimals`."""
    tolerance: float = 0.0
    decimals: int = 0
    alternatives: tuple[float, ...] = ()
    """What a student gets who breaks a tie another way."""

    @property
    def low(self) -> float:
        return round(self.value - self.tolerance, 12)

    @property
    def high(self) -> float:
        return round(self.value + self.tolerance, 12)


@dataclass(frozen=True)
class Choice(_Answer):
    options: tuple[str, ...]
    """In the order of the table, which tells nothing of the answer."""
    accepted: tuple[str, ...]
    """The solution's answer, and then the alternatives under ties."""


Answer: TypeAlias = Numeric | Choice
