"""The final tree as IF-THEN rules."""

from collections.abc import Callable, Iterator

from dtviz.explain.blocks import Strong, Text
from dtviz.explain.writer import Writer, joined
from dtviz.figures.facts import answer_text
from dtviz.figures.figure import Figure
from dtviz.trace.condition import merged
from dtviz.trace.node import Node
from dtviz.trace.trace import Trace
from dtviz.wording.conditions import condition_text

Answer = Callable[[Node], Text]


def flat_rules(w: Writer, root: Node, answer: Answer) -> Iterator[tuple[int, Text]]:
    """A rule per leaf, with one condition per attribute. All stand at depth 0."""
    word = (" ", Strong(w.text("rules.and")), " ")
    for leaf in (node for node in root.walk() if node.is_leaf):
        conditions = [condition_text(w.language, condition) for condition in merged(leaf.path)]
        yield 0, _rule(w, joined(conditions, word), _outcome(leaf, answer))


def nested_rules(w: Writer, root: Node, answer: Answer) -> Iterator[tuple[int, Text]]:
    """A line per branch, with its depth."""
    for node in root.walk():
        outcome = _outcome(node, answer) if node.is_leaf else ""
        if node.condition:
            yield node.depth - 1, _rule(w, condition_text(w.language, node.condition), outcome)
        elif node.is_leaf:
            yield 0, _rule(w, "", outcome)


RULES = {"flat": flat_rules, "nested": nested_rules}


def rules_text(w: Writer, trace: Trace, style: str) -> str:
    """As plain lines, under the tree's fingerprint. This needs no training rows."""
    figure = Figure(style=w.style)
    lines = [w.language.text("sheet.fingerprint", code=trace.fingerprint)]
    for depth, text in RULES[style](w, trace.root, lambda leaf: answer_text(figure, leaf)):
        lines.append("    " * depth + _plain(text))
    return "\n".join(lines) + "\n"


def _plain(text: Text) -> str:
    if isinstance(text, tuple):
        return "".join(map(_plain, text))
    return _plain(text.text) if isinstance(text, Strong) else str(text)


def _outcome(leaf: Node, answer: Answer) -> Text:
    return (leaf.tree.schema.target.name, " = ", answer(leaf))


def _rule(w: Writer, condition: Text, outcome: Text) -> Text:
    if not condition:
        return (Strong(w.text("rules.always")), " ", outcome)
    start = (Strong(w.text("rules.if")), " ", condition)
    return (*start, " ", Strong(w.text("rules.then")), " ", outcome) if outcome else (*start, ":")
