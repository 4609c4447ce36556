"""The options of the solution sheet."""

from dataclasses import dataclass
from typing import Literal

from dtviz.errors import DtvizError
from dtviz.options import Options, option


@dataclass(frozen=True)
class RuleOptions(Options):
    rules: Literal["flat", "nested"] = option("flat", "One rule per leaf, or nested like the tree.")


@dataclass(frozen=True)
class WorkingOptions(RuleOptions):
    """How the steps are written, on a sheet or in an exercise."""

    detail: Literal["auto", "full", "abridged", "brief"] = option(
        "auto",
        "At each node, work every attribute, the best three, or the winner. auto: what fits.",
    )
    nodes: int | None = option(
        None, "Work this many nodes, from the root down, and summarise the rest.", low=0
    )
    symbols: str | None = option(
        None, 'Your course\'s symbols: "E,Gain" or "Info,Gain,D".', metavar="IMPURITY,GAIN[,SET]"
    )
    gini_as: Literal["both", "weighted", "reduction"] = option(
        "both", "Compare splits by their weighted Gini index, by its reduction, or show both."
    )
    calculator: bool = option(False, "Go on from rounded figures, so each line adds up as printed.")

    def __post_init__(self) -> None:
        super().__post_init__()
        names = self.symbol_names
        if self.symbols is not None and (len(names) not in (2, 3) or not all(names)):
            raise DtvizError(
                f'--symbols takes two or three names, such as "E,Gain" or "Info,Gain,D": '
                f'not "{self.symbols}".'
            )

    @property
    def bounded(self) -> bool:
        """Whether the sheet chooses how much to work, and so keeps to its pages."""
        return self.detail == "auto" and self.nodes is None

    @property
    def symbol_names(self) -> list[str]:
        return [name.strip() for name in self.symbols.split(",")] if self.symbols else []


@dataclass(frozen=True)
class SheetOptions(WorkingOptions):
    classify: tuple[str, ...] = option(
        (), 'Follow a new row: "Sunny,Cool,High", "name=value;…" or a file.', metavar="ROW"
    )
    title: str | None = option(None, "The title of the sheet.", metavar="TEXT")
    compare_splits: bool = option(False, "Set the multiway and the binary tree side by side.")
    practice: bool = option(False, "In HTML, ask for each step before showing it.")
