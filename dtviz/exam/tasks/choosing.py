"""The class that handles each question."""

from typing import Any

from dtviz.exam.material import Material
from dtviz.exam.questions import AttributeKeys, CompareKeys, Question
from dtviz.exam.tasks.attribute import Subsets, Thresholds
from dtviz.exam.tasks.growth import Tree
from dtviz.exam.tasks.pruning import Prune
from dtviz.exam.tasks.rivals import Force, OtherRoot, OtherTree, Shapes
from dtviz.exam.tasks.root import GainRatio, Impurity, Root, Scores
from dtviz.exam.tasks.task import Task
from dtviz.exam.tasks.use import Classify, Errors, Evaluate, Rules

_TASKS: dict[str, type[Task[Any]]] = {
    "impurity": Impurity,
    "scores": Scores,
    "root": Root,
    "tree": Tree,
    "compare": OtherRoot,
    "thresholds": Thresholds,
    "splits": Subsets,
    "gain-ratio": GainRatio,
    "force": Force,
    "classify": Classify,
    "rules": Rules,
    "evaluate": Evaluate,
    "errors": Errors,
    "prune": Prune,
}


def tasks_of(material: Material) -> list[Task[Any]]:
    tasks: list[Task[Any]] = []
    grown: Task[Any] | None = None
    latest: Task[Any] | None = None
    for question in material.exercise.questions:
        # Pruning starts from the whole tree, even after another question has pruned it.
        before = grown if question.kind == "prune" else latest
        tasks.append(task := _class_of(question)(material, question, before))
        with question.place.blamed():
            task.ask(task.context())  # A mistake shows now, whichever document is asked for.
            if task.leaves_a_tree:
                grown, latest = grown if question.kind == "prune" else task, task
    return tasks


def _class_of(question: Question) -> type[Task[Any]]:
    match question.keys:
        case CompareKeys(repeat="tree"):
            return OtherTree
        case AttributeKeys(attribute=None) if question.kind == "splits":
            return Shapes
    return _TASKS[question.kind]
