"""Plain text as LaTeX source that pdflatex prints letter for letter, in the T1 encoding."""

import re
import unicodedata

from dtviz.figures.quoting import printable

_GREEK = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu o pi rho varsigma "
    "sigma tau upsilon varphi chi psi omega"
)
_GREEK_CAPITALS = (
    "A B Gamma Delta E Z H Theta I K Lambda M N Xi O Pi P Sigma Sigma T Upsilon Phi X Psi Omega"
)
_SIGNS = (
    "≤leq ≥geq ≠neq ≈approx ∈in ∉notin ∞infty ∑Sigma →rightarrow ←leftarrow ⇒Rightarrow ±pm "
    "×times ·cdot ∣mid ⋯cdots ∧wedge ∨vee ∪cup ∩cap ⊆subseteq ∅emptyset √surd ↑uparrow ↓downarrow"
)


def _letters(first: str, names: list[str], form: str) -> dict[str, str]:
    return {
        chr(code): f"\\{name}" if len(name) > 1 else form.format(name)
        for code, name in enumerate(names, ord(first))
    }


MATHEMATICAL = {
    **_letters("α", _GREEK.replace(" o ", " xi o ").split(), "{}"),
    **_letters("Α", _GREEK_CAPITALS.split(), "\\mathrm{{{}}}"),
    **{sign[0]: f"\\{sign[1:]}" for sign in _SIGNS.split()},
    **{chr(ord("₀") + digit): f"{{}}_{digit}" for digit in range(10)},
    "−": "-",
    "′": "{}'",
}
"""The characters that only the mathematical fonts have, as they are written there."""

_SPECIAL = {
    **{sign: f"\\{sign}" for sign in "#$%&_{}"},
    **{sign: f"{{{sign}}}" for sign in "[]*"},  # which the command before them would read
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    '"': r"\textquotedbl{}",  # a shorthand of babel
    "'": r"\textquotesingle{}",
    "`": r"\textasciigrave{}",
    "\N{NO-BREAK SPACE}": "~",
    "\N{NARROW NO-BREAK SPACE}": r"\,",
    "\N{THIN SPACE}": r"\,",
}
_KNOWN = re.compile(r"[ -~¡-ÿĀ-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-žȘ-ț–—‘’‚“”„†‡•…‰‹›€™]")
"""What LaTeX's own UTF-8 tables print in T1 and TS1."""
_LIGATURE = re.compile(r"[-<>,–]{2}|[!?‘]‘|’’")
_UNBROKEN = 12
"""A longer word, such as an identifier, may break anywhere rather than leave its column."""


def escaped(text: str) -> str:
    """A character that pdflatex cannot set is printed as its code: ⟨U+65E5⟩."""
    words = re.split("( )", _composed(text))
    return "".join(map(_word, words))


def unsettable(text: str) -> list[str]:
    """The characters that `escaped` prints as codes."""
    return [character for character in dict.fromkeys(_composed(text)) if not _source(character)]


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", printable(text))


def _word(word: str) -> str:
    sources = [
        (_source(character) or _code(character)) + "{}" * bool(_LIGATURE.match(word, at))
        for at, character in enumerate(word)
    ]
    coded = any(not _source(character) for character in word)
    plain = word.strip(".,;:()«»“”").replace("’", "").isalpha() and len(word) <= 2 * _UNBROKEN
    loose = coded or (len(word) > _UNBROKEN and not plain)
    return (r"\penalty900 " * loose).join(sources)


def _source(character: str) -> str:
    if character in _SPECIAL:
        return _SPECIAL[character]
    if character in MATHEMATICAL:
        return f"\\ensuremath{{{MATHEMATICAL[character]}}}"
    if _KNOWN.match(character):
        return character
    letter, *marks = unicodedata.normalize("NFKD", character)
    if letter != character and letter in MATHEMATICAL and marks in ([], ["\u0301"]):
        accent = r"\acute" * len(marks)
        return rf"\ensuremath{{{accent}{{{MATHEMATICAL[letter]}}}}}"
    return ""


def _code(character: str) -> str:
    return rf"\mbox{{\ensuremath{{\langle}}U+{ord(character):04X}\ensuremath{{\rangle}}}}"
