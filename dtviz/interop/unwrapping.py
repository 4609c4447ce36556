"""Find the tree inside a search, a pipeline or a forest, and fit such a model again."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.ensemble import (
    ExtraTreesClassifier,
    ExtraTreesRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from sklearn.pipeline import Pipeline
from sklearn.tree import BaseDecisionTree

from dtviz.arrays import Floats
from dtviz.errors import DtvizError

_FORESTS = (
    RandomForestClassifier,
    RandomForestRegressor,
    ExtraTreesClassifier,
    ExtraTreesRegressor,
)


@dataclass(frozen=True)
class Parts:
    steps: tuple[Any, ...]
    """What the data pass through first."""
    learner: Any
    """The tree or the forest."""
    number: int | None
    """Which tree of the forest."""
    prefix: str
    """What addresses the learner in the keywords of the model's `fit`."""

    @property
    def tree(self) -> Any:
        return self.learner if self.number is None else self.learner.estimators_[self.number]

    @property
    def name(self) -> str:
        return type(self.learner).__name__ + ("" if self.number is None else f"[{self.number}]")

    def row_weights(self, given: Floats | None, rows: int) -> Floats:
        """Before class weights. A bootstrap draws by the given weights, and leaves only counts."""
        if self.number is not None and self.learner.bootstrap:
            drawn = self.learner.estimators_samples_[self.number]
            return np.bincount(drawn, minlength=rows).astype(float)
        return np.ones(rows) if given is None else given


def unwrap(model: Any, number: int | None) -> Parts:
    steps, prefix = [], ""
    while isinstance(model, Pipeline) or hasattr(model, "best_estimator_"):
        if isinstance(model, Pipeline):
            *first, (name, model) = model.steps
            steps += [step for _, step in first if step not in (None, "passthrough")]
            prefix += f"{name}__"
        else:
            model = model.best_estimator_
    _check(model, number)
    return Parts(tuple(steps), model, number, prefix)


def _check(learner: Any, number: int | None) -> None:
    name, forest = type(learner).__name__, isinstance(learner, _FORESTS)
    if hasattr(learner, "refit"):
        raise DtvizError(f"This {name} holds no fitted model: fit it first, with refit=True.")
    if hasattr(learner, "trace_"):
        raise DtvizError(f"This {name} is dtviz's own and needs no import: take its trace_.")
    if not forest and not isinstance(learner, BaseDecisionTree):
        raise DtvizError(
            f"{name} is not a decision tree. Give a tree, a random forest, or a Pipeline or "
            "search that ends in one."
        )
    if not hasattr(learner, "n_outputs_"):
        raise DtvizError(f"This {name} is not fitted: call its fit first.")
    if learner.n_outputs_ > 1:
        raise DtvizError(f"This {name} predicts several targets. Fit a tree for each.")
    if forest and number not in range(len(learner.estimators_)):
        last = len(learner.estimators_) - 1
        raise DtvizError(f"Say which tree of the forest to read: tree=0 to tree={last}.")
    if not forest and number is not None:
        raise DtvizError(f"tree= picks a tree of a forest, but this is a {name}. Leave it out.")


def refitted(model: Any, parts: Parts, x: Any, y: Any, weights: Floats | None) -> Any:
    """A clone, fitted. Seeds left open are fixed, so that the same rows give the same tree."""
    copy = clone(model)
    settings = copy.get_params()
    open_seeds = (k for k, v in settings.items() if k.endswith("random_state") and v is None)
    copy.set_params(**dict.fromkeys(open_seeds, 0))
    if parts.number is not None and f"{parts.prefix}n_estimators" in settings:
        # A forest draws its trees' seeds in turn, so the later trees can be spared.
        fewer = {"n_estimators": parts.number + 1, "oob_score": False}
        copy.set_params(**{parts.prefix + name: value for name, value in fewer.items()})
    keywords = {} if weights is None else {f"{parts.prefix}sample_weight": weights}
    return copy.fit(x, y, **keywords)
