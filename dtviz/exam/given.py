"""From the lines of a given tree to the nodes that the engine takes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from dtviz.engine.given import Drawn
from dtviz.errors import DtvizError, suggest
from dtviz.exam.notation import Branch, Leaf, every_branch
from dtviz.scoring.splits import Shape
from dtviz.table.model import Attribute, Kind, Schema, Table
from dtviz.table.spelling import match_name
from dtviz.trace.split import Split
from dtviz.trace.tree import Tree
from dtviz.wording.language import Language

_PAIRS = {("<=", ">"): "<=", ("<", ">="): "<"}


@dataclass(frozen=True)
class GivenTree:
    schema: Schema
    nodes: tuple[Drawn, ...]
    lines: tuple[Branch | None, ...]
    """The line that leads to each node. The root has none."""
    operator: str | None
    """That of its thresholds."""

    def contents(self, language: Language) -> dict[int, str]:
        """By leaf, what the teacher wrote of its rows."""
        classes = self.schema.classes

        def item(y: float, count: int) -> str:
            return f"{classes[int(y)]}:\u00a0{count}" if classes else language.number(y)

        written = {k: sorted(node.targets) for k, node in enumerate(self.nodes) if node.targets}
        return {k: "; ".join(item(*pair) for pair in own) for k, own in written.items()}

    def check_rows(self, tree: Tree, table: Table) -> None:
        """The rows must all find a branch, and agree with any counts that are written."""
        for flow, ends in tree.descend(table.x, np.arange(len(table))):
            if len(lost := flow[ends & (tree.arity[flow.nodes] > 0)]):
                line = self.lines[tree.first[lost.nodes[0]]]
                assert line
                raise line.error(f"No branch of this node takes row {table.label(lost.rows[0])}.")
        for k, (node, line) in enumerate(zip(self.nodes, self.lines, strict=True)):
            if line and node.targets and not _agrees(node, tree, k):
                raise line.error("The table puts other rows in this leaf. Write just its class.")


def _agrees(node: Drawn, tree: Tree, index: int) -> bool:
    y, counts = np.array(node.targets).T
    own = tree.totals.value[index]
    if tree.schema.regression:
        return bool(np.allclose([len(y), y.mean()], [tree.totals.weight[index], own[0]]))
    return bool(np.allclose(np.bincount(y.astype(int), counts, len(own)), own))


def implied_schema(outline: list[Branch], target: str) -> Schema:
    """For a tree without a table: whatever its lines name, in their order."""
    branches = list(every_branch(outline))
    values: dict[str, list[str]] = {}
    for branch in branches:
        own = values.setdefault(match_name(branch.attribute, values) or branch.attribute, [])
        own += branch.values * (branch.sign == "=")
    leaves = [branch.read_leaf() for branch in branches if not branch.below]
    classes = [name for leaf in leaves for name in (leaf.label, *dict(leaf.counts or ())) if name]
    regression = any(leaf.numbers for leaf in leaves)
    attributes = tuple(_attribute(name, own) for name, own in values.items())
    return Schema(attributes, _attribute(target, [] if regression else classes))


def _attribute(name: str, values: Iterable[str]) -> Attribute:
    """Spellings that differ only by case are one value, as in a table."""
    distinct: list[str] = []
    for value in values:
        distinct += [value] * (match_name(value, distinct) is None)
    return Attribute(name, Kind.NOMINAL if distinct else Kind.NUMERIC, tuple(distinct))


def given_tree(outline: list[Branch], schema: Schema, *, has_rows: bool) -> GivenTree:
    nodes: list[Drawn] = []
    lines: list[Branch | None] = [None]
    for line in lines:  # which grows, level by level
        if line and not line.below:
            nodes.append(_leaf(line, schema, has_rows))
        else:
            split, branches = _split(line.below if line else outline, schema)
            nodes.append(Drawn(split))
            lines += branches
    cuts = [node.split for node in nodes if node.split and node.split.shape is Shape.THRESHOLD]
    operators = {"<" if split.strict else "<=" for split in cuts}
    if len(operators) > 1:
        raise DtvizError('Write every threshold with "<=" and ">", or every one with "<" and ">=".')
    return GivenTree(schema, tuple(nodes), tuple(lines), min(operators, default=None))


def _found(name: str, known: Sequence[str], branch: Branch, what: str) -> int:
    if (match := match_name(name, known)) is None:
        raise branch.error(f'There is no {what} "{name}". {suggest(name, known)}')
    return known.index(match)


def _split(branches: list[Branch], schema: Schema) -> tuple[Split, list[Branch]]:
    """The test, and its branches in the engine's order."""
    names = [attribute.name for attribute in schema.attributes]
    column = _found(branches[0].attribute, names, branches[0], "attribute")
    for branch in branches:
        if _found(branch.attribute, names, branch, "attribute") != column:
            raise branch.error(f'Its node tests "{names[column]}". Check the indentation.')
    if len(branches) < 2:
        raise branches[0].error("It is the only branch of its node.")
    attribute = schema.attributes[column]
    return (_on_categories if attribute.categorical else _on_numbers)(branches, attribute, column)


def _on_numbers(
    branches: list[Branch], attribute: Attribute, column: int
) -> tuple[Split, list[Branch]]:
    low, high, *_ = ordered = sorted(branches, key=lambda branch: branch.sign)
    operator, cut = _PAIRS.get((low.sign, high.sign)), low.number(low.value)
    if attribute.kind is Kind.DATE:
        raise low.error("A given tree cannot test a date.")
    if len(branches) > 2 or operator is None or high.number(high.value) != cut:
        raise branches[-1].error('A number has two branches, as in "x <= 5" and "x > 5".')
    return Split(attribute, column, Shape.THRESHOLD, cut, cut, operator == "<"), ordered


def _on_categories(
    branches: list[Branch], attribute: Attribute, column: int
) -> tuple[Split, list[Branch]]:
    owners: dict[int, Branch] = {}
    for branch in branches:
        # A category may itself read like a comparison: "> 60".
        named = branch.values if branch.sign == "=" else [f"{branch.sign} {branch.value}"]
        for value in [branch.value] if branch.value in attribute.values else named:
            if (code := _found(value, attribute.values, branch, "value")) in owners:
                raise branch.error(f'The value "{value}" has a branch already.')
            owners[code] = branch
    if len(owners) == len(branches) == len(attribute.values):
        return Split(attribute, column, Shape.MULTIWAY), [owners[k] for k in sorted(owners)]
    if len(branches) > 2 or len({branch.line for branch in owners.values()}) < 2:
        every = ", ".join(attribute.values)
        raise branches[-1].error(f"A node has two branches, or one for each value: {every}.")
    subsets = tuple(tuple(k for k in sorted(owners) if owners[k] is own) for own in branches)
    return Split(attribute, column, Shape.SUBSET, subsets=subsets), branches


def _leaf(branch: Branch, schema: Schema, has_rows: bool) -> Drawn:
    leaf = branch.read_leaf(schema.classes)
    if schema.regression:
        if leaf.label or leaf.counts or (leaf.numbers is None and not has_rows):
            raise branch.error(
                "A leaf answers with the mean of its rows. End the line with its test if there is "
                'a table, and otherwise with their values: "-> [10, 12.5, 9]".'
            )
        return Drawn(targets=tuple((number, 1) for number in leaf.numbers or ()))
    if leaf.numbers is not None or (leaf.counts is None and not has_rows):
        raise branch.error('Write the counts of the leaf, as in "-> Yes (4 Yes, 1 No)".')
    label = _found(leaf.label, schema.classes, branch, "class") if leaf.label else -1
    return Drawn(label=label, targets=_targets(leaf, label, schema.classes, branch))


def _targets(
    leaf: Leaf, label: int, classes: Sequence[str], branch: Branch
) -> tuple[tuple[float, int], ...]:
    counts = leaf.counts or ()
    if len(classes) != 2 and None in dict(counts):
        raise branch.error('Name the class of the errors, as in "(4 Yes, 1 No)".')
    return tuple(
        (1 - label if name is None else _found(name, classes, branch, "class"), count)
        for name, count in counts
    )
