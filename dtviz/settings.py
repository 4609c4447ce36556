"""The conventions under which a tree is grown and pruned, and their named presets."""

from dataclasses import dataclass
from typing import Any, Literal

from dtviz.errors import DtvizError
from dtviz.options import Options, option

REGRESSION_CRITERIA = ("mse", "sdr")


@dataclass(frozen=True)
class Settings(Options):
    """The defaults are ID3's. Limits count rows, fractions of rows included, and never weights."""

    algorithm: Literal["auto", "id3", "c45", "j48", "cart"] = option(
        "auto", "Preset of all the settings below. auto: id3 up to 100 rows, else pruned cart."
    )
    criterion: Literal["entropy", "gain-ratio", "gini", "error", "mse", "sdr"] = option(
        "entropy", "How a split is scored."
    )
    splits: Literal["multiway", "binary", "both"] = option(
        "multiway", "Categories: a branch per value, two subsets, or the better of the two."
    )
    threshold: Literal["midpoint", "lower", "observed"] = option(
        "midpoint", "Where a numeric cut lies: halfway, at the node's value, or at the table's."
    )
    cuts: Literal["all", "boundary"] = option(
        "all", "Try every gap between values, or only those where the class changes."
    )
    operator: Literal["<=", "<"] = option("<=", "The comparison of the first branch.")
    gain_filter: Literal["none", "average"] = option(
        "none", "Gain ratio: admit only tests with at least average gain."
    )
    zero_gain: Literal["split", "stop"] = option("split", "What to do when the best gain is zero.")
    prefer: tuple[str, ...] = option((), "Let this attribute win ties.", metavar="COLUMN")
    force: tuple[str, ...] = option(
        (), 'Impose a split: "Wind", "3:Age<=30", "1:Car=Family,Luxury".', metavar="[NODE:]TEST"
    )
    class_tie: Literal["parent", "first"] = option(
        "parent", "Between equally frequent classes: the parent's class, or the table's first."
    )
    missing_rule: Literal["fractional", "best-side", "common", "common-in-class"] = option(
        "fractional", "Where a row goes when the tested value is missing."
    )
    class_weight: tuple[str, ...] = option(
        (), 'Weigh a class, or give "balanced".', metavar="CLASS=WEIGHT"
    )

    max_depth: int | None = option(None, "Stop at this depth; the root has depth 0.", low=0)
    min_split: int = option(0, "Split only nodes with at least this many rows.", low=0)
    min_leaf: int = option(0, "Every branch that gets rows needs this many.", low=0)
    min_branch: int = option(1, "At least two branches need this many rows.", low=1)
    max_leaves: int | None = option(None, "Grow best first, up to this many leaves.", low=1)
    min_gain: float = option(0.0, "Split only for at least this gain.", low=0)
    chi_square: float | None = option(
        None, "Split only when significant at this level.", low=0, high=1
    )
    min_variation: float | None = option(
        None, "Regression: stop below this coefficient of variation, such as 0.1.", low=0
    )

    prune: Literal["none", "cost-complexity", "reduced-error", "pessimistic"] = option(
        "none", "How the grown tree is pruned."
    )
    risk: Literal["error", "impurity"] = option("error", "Cost-complexity: what R(T) measures.")
    alpha: float | None = option(None, "Cost-complexity: the price of a leaf.", low=0)
    cp: float | None = option(None, "Cost-complexity: alpha as a share of R(root).", low=0)
    tied_links: Literal["together", "singly"] = option(
        "together", "Cost-complexity: cut equally weak links in one step, or in one each."
    )
    folds: int | None = option(None, "Folds of the cross-validation (10).", low=2)
    seed: int = option(0, "Seed of the folds.", low=0)
    loss: Literal["error", "squared"] = option(
        "error", "What held-out rows measure: errors, or Brier score and MSE."
    )
    select: Literal["1se", "min"] = option(
        "1se", "The smallest tree within one standard error of the best, or the best."
    )
    prune_tie: Literal["prune", "keep"] = option(
        "prune", "What to do when a leaf is exactly as good as its subtree."
    )
    bound: Literal["binomial", "normal", "corrected", "penalty"] = option(
        "binomial", "Pessimistic: the estimate of a leaf's errors."
    )
    confidence: float = option(0.25, "Pessimistic: the confidence factor.", low=1e-6, high=0.5)
    z: float | None = option(None, "Pessimistic: a z to use in place of the exact one.", low=0)
    penalty: float = option(0.5, "Pessimistic: errors added per leaf.", low=0)
    collapse: bool = option(False, "First undo subtrees that do not lower the training errors.")
    raising: bool = option(False, "Pessimistic: let a node's largest branch take its place.")

    @property
    def weka(self) -> bool:
        """Whether J48's own rules apply: MDL penalty, scaled minimum, many-valued, tolerances."""
        return self.algorithm == "j48"

    @property
    def regression(self) -> bool:
        return self.criterion in REGRESSION_CRITERIA

    @property
    def plain_ratio(self) -> bool:
        """Whether an attribute's own candidates compete by gain ratio rather than by gain."""
        return self.criterion == "gain-ratio" and self.gain_filter == "none"

    @property
    def least_side(self) -> int:
        """The rows that each side of a two-way split needs."""
        return max(self.min_branch, self.min_leaf)

    @property
    def fills(self) -> bool:
        """Whether missing values are replaced by a common one."""
        return self.missing_rule in ("common", "common-in-class")

    @property
    def strict(self) -> bool:
        """Whether a value equal to a threshold goes to the second branch."""
        return self.operator == "<"


_C45 = {
    "criterion": "gain-ratio",
    "gain_filter": "average",
    "threshold": "observed",
    "zero_gain": "stop",
    "min_branch": 2,
    "prune": "pessimistic",
}
PRESETS: dict[str, dict[str, Any]] = {
    "id3": {},
    "c45": _C45,
    "j48": _C45 | {"class_tie": "first", "bound": "corrected", "collapse": True, "raising": True},
    "cart": {"criterion": "gini", "splits": "binary", "missing_rule": "best-side"},
}
_REGRESSION = {"criterion": "mse", "risk": "impurity", "loss": "squared"}
# Choosing by error would cut a model of a rare class down to one leaf.
_LARGE = {"prune": "cost-complexity", "risk": "impurity", "loss": "squared", "select": "min"}
# So, often, would Gini: it splits off a few rare rows, which do not survive cross-validation.
_SKEWED = {"criterion": "entropy"}
SKEWED_SHARE = 0.85
"""A table is skewed if one class has at least this share of its rows."""


def resolve(
    chosen: dict[str, Any], *, regression: bool, exam_sized: bool, skewed: bool = False
) -> Settings:
    """Lay the user's choices over their preset. The result never has the algorithm `auto`."""
    algorithm = Settings(**chosen).algorithm
    extra: dict[str, Any] = {}
    if algorithm == "auto":
        algorithm = "id3" if exam_sized and not regression else "cart"
        extra |= {} if exam_sized else _LARGE | (_SKEWED if skewed else {})
    if regression:
        extra |= _REGRESSION
    if "alpha" in chosen or "cp" in chosen:
        extra["prune"] = "cost-complexity"
    values: dict[str, Any] = PRESETS[algorithm] | extra | chosen | {"algorithm": algorithm}
    settings = Settings(**values)
    _check(settings, regression)
    return settings


def _check(settings: Settings, regression: bool) -> None:
    if settings.alpha is not None and settings.cp is not None:
        raise DtvizError("--alpha and --cp say the same thing in two units: give only one.")
    for_classes = {
        f"--algorithm {settings.algorithm}": settings.algorithm in ("c45", "j48"),
        f"--criterion {settings.criterion}": not settings.regression,
        "--prune pessimistic": settings.prune == "pessimistic",
        "--risk error": settings.risk == "error",
        "--loss error": settings.loss == "error",
        "--cuts boundary": settings.cuts == "boundary",
        "--missing-rule common-in-class": settings.missing_rule == "common-in-class",
        "--class-weight": bool(settings.class_weight),
        "--chi-square": settings.chi_square is not None,
        "--collapse": settings.collapse,
    }
    for_numbers = {
        f"--criterion {settings.criterion}": settings.regression,
        "--min-variation": settings.min_variation is not None,
    }
    misfits = [name for name, used in (for_classes if regression else for_numbers).items() if used]
    if misfits:
        needs, has = ("classes", "numbers") if regression else ("numbers", "classes")
        raise DtvizError(
            f"{misfits[0]} needs a target of {needs}, but this one was read as {has}. "
            "Leave the option out, or change the reading with --task."
        )
