"""A model's documentation: its sections in order, within its pages."""

from collections.abc import Sequence

from dtviz.analysis.findings import Finding
from dtviz.explain.blocks import Document, PageBreak, Text
from dtviz.explain.model.author import Author, Plan
from dtviz.explain.model.data import data_section
from dtviz.explain.model.findings import findings_section
from dtviz.explain.model.options import About
from dtviz.explain.model.performance import performance_section
from dtviz.explain.model.reasons import cases_section, importance_section, rules_section
from dtviz.explain.model.reproduction import Origin, reproduction_section
from dtviz.explain.model.structure import audit_section, tree_section
from dtviz.explain.model.summary import about_section, summary_section
from dtviz.explain.recap import algorithm_name

MOST_PAGES = 15
PLANS = (Plan(), Plan(2, 20, 12, 8, 6), Plan(1, 12, 8, 5, 3))
"""To try in turn, until the PDF is short enough."""


def model_document(
    a: Author, findings: Sequence[Finding], about: About, origin: Origin, names: Sequence[Text]
) -> Document:
    trace, language = a.trace, a.language
    source = language.text("sheet.source" if trace.source else "sheet.frame", name=trace.source)
    fingerprint = language.text("sheet.fingerprint", code=trace.fingerprint)
    model = trace.imported or algorithm_name(a)
    return Document(
        language,
        about.title or language.text("model.title", target=trace.schema.target.name),
        a.words(f"subtitle.{a.kind}", model=model, source=source, fingerprint=fingerprint),
        f"{source} · {fingerprint}",
        (
            summary_section(a, findings),
            PageBreak(),
            about_section(a, about),
            data_section(a),
            performance_section(a),
            tree_section(a),
            audit_section(a),
            importance_section(a),
            rules_section(a),
            cases_section(a, names),
            findings_section(a, findings),
            reproduction_section(a, origin),
        ),
    )
