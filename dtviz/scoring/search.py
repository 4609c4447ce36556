"""Score the candidates of many nodes, in pieces that fit the cache, on all cores."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from dtviz.arrays import Ints
from dtviz.parallel import WORTH_A_THREAD, each
from dtviz.scoring.batch import Batch
from dtviz.scoring.coded import imputed_thresholds, one_against_rest
from dtviz.scoring.contenders import Contenders, Found
from dtviz.scoring.filling import filled
from dtviz.scoring.flow import Flow
from dtviz.scoring.groups import Groups, group
from dtviz.scoring.multiway import multiway
from dtviz.scoring.sample import Sample
from dtviz.scoring.subsets import subsets
from dtviz.scoring.thresholds import thresholds
from dtviz.scoring.totals import Totals
from dtviz.settings import Settings
from dtviz.table.model import Attribute, Kind

Generator = Callable[[Groups], Iterator[Contenders]]

_BATCH_ENTRIES = 1 << 16
_PIECE_ENTRIES = 1 << 18


@dataclass(frozen=True)
class _Piece:
    batch: Batch
    first_node: int
    columns: Ints
    generators: tuple[Generator, ...]


def search(
    sample: Sample, flow: Flow, totals: Totals, *, every: bool = False, only: int | None = None
) -> Found:
    """The best candidate of each node, attribute and shape; or every candidate.

    `flow` is sorted by node, and none of its nodes is empty. `only` restricts to one column.
    """
    ranking, settings = sample.ranking, sample.settings
    shortcuts = not every and flow.fractions is None and _optimum_is_at_an_edge(sample)

    def score(piece: _Piece) -> list[Found]:
        batch, columns = piece.batch, piece.columns
        codes: Ints = np.empty((len(columns), len(batch.flow)), dtype=np.int32)
        for column, out in zip(columns, codes, strict=True):
            ranking.codes[column].take(batch.flow.rows, out=out, mode="wrap")
        incomplete = any(sample.incomplete[column] for column in columns)
        if settings.fills and incomplete:
            codes = filled(batch, codes)
        # Where the known rows are of one class all cuts tie, and the first must not be left out.
        safe = not incomplete or settings.missing_rule != "fractional"
        groups = group(batch, columns, codes, shortcuts=shortcuts and safe)
        fields = (field for generate in piece.generators for field in generate(groups))
        found = (field.every() if every else field.best() for field in fields)
        return [replace(part, node=part.node + piece.first_node) for part in found]

    elements = len(flow) * len(ranking.codes)
    pieces = _pieces(sample, flow, totals, only)
    return Found.join([part for parts in each(score, pieces, elements=elements) for part in parts])


def _optimum_is_at_an_edge(sample: Sample) -> bool:
    """A strictly concave impurity, and no rule that could bar the best split."""
    settings = sample.settings
    concave = settings.criterion in ("entropy", "gini", "mse")
    return concave and settings.least_side == 1 and not settings.weka and not sample.coded


def _generators(attribute: Attribute, settings: Settings) -> tuple[Generator, ...]:
    binary = subsets if attribute.kind is Kind.NOMINAL else thresholds
    if not attribute.categorical or settings.splits == "binary":
        return (binary,)
    if settings.splits == "multiway" or len(attribute.values) <= 2:
        return (multiway,)
    return (binary, multiway)


def _pieces(sample: Sample, flow: Flow, totals: Totals, only: int | None) -> list[_Piece]:
    # The columns of a piece are of one kind, and have the same candidates.
    kinds: dict[tuple[Kind | int, tuple[Generator, ...]], list[int]] = {}
    for column, attribute in enumerate(sample.table.schema.attributes):
        if only not in (None, column):
            continue
        if sample.coded and attribute.coding and attribute.coding.fill is not None:
            own = one_against_rest if attribute.kind is Kind.NOMINAL else imputed_thresholds
            kinds[column, (own,)] = [column]  # these take one column at a time
        else:
            kind = attribute.kind, _generators(attribute, sample.settings)
            kinds.setdefault(kind, []).append(column)
    elements = len(flow) * len(sample.table.x)

    def prepare(span: tuple[int, int]) -> Batch:
        first, last = span
        part = flow[flow.starts[first] : flow.starts[last]]
        return Batch(sample, part.at(part.nodes - first), totals[first:last])

    firsts = sorted(set(flow.nodes[::_BATCH_ENTRIES].tolist()))
    spans = list(pairwise([*firsts, len(totals.size)]))
    budget = min(_PIECE_ENTRIES, max(-(-elements // 2), WORTH_A_THREAD))
    pieces = []
    for first, batch in zip(firsts, each(prepare, spans, elements=elements), strict=True):
        for (_, generators), columns in kinds.items():
            parts = min(len(columns), -(-len(columns) * len(batch.flow) // budget))
            blocks = np.array_split(np.array(columns), parts)
            pieces += [_Piece(batch, first, block, generators) for block in blocks]
    return pieces
