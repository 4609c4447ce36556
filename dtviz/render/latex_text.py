"""Plain text as LaTeX source that pdflatex prints letter for letter, in the T1 encoding."""

import re
import unicodedata
from functools import cache

from dtviz.figures.fonts import math_italic, measure
from dtviz.figures.quoting import printable

_GREEK = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi o pi rho "
    "varsigma sigma tau upsilon varphi chi psi omega"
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
    **_letters("α", _GREEK.split(), "{}"),
    **_letters("Α", _GREEK_CAPITALS.split(), "\\mathrm{{{}}}"),
    **{sign[0]: f"\\{sign[1:]}" for sign in _SIGNS.split()},
    **{chr(ord("₀") + digit): f"{{}}_{digit}" for digit in range(10)},
    "−": "-",
    "′": "{}'",
    "™": r"{}^{\mathrm{TM}}",
}
"""The characters that only the mathematical fonts have, as they are written there."""

_ACCENTED = {"": "{}", "\u0301": r"\acute{{{}}}", "\u0308": r"\ddot{{{}}}"}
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
_KNOWN = re.compile(r"[ -~¡-ÿĀ-ĥĨ-ıĴ-ķĹ-ľŁ-ňŊ-ťŨ-žȘ-ț–—‘’‚“”„†‡•…‹›€]")
"""What LaTeX's own UTF-8 tables print in T1 and TS1."""
_LIGATURE = re.compile(r"[-<>,–]{2}|[!?‘]‘|’’")
_LONGEST_WORD, _PIECE = 24, 4
"""A longer word, such as an identifier, may break every few letters rather than leave its line."""
_WIDER = 1.2
"""Latin Modern against the STIX that we can measure, with a margin."""
_CODE_WIDTH = 5.6
"""In font sizes."""


def escaped(text: str) -> str:
    """A character that pdflatex cannot set is printed as its code: ⟨U+65E5⟩."""
    words = _composed(text).split(" ")
    return " ".join(r"\penalty900 ".join(map(_unbroken, _pieces(word))) for word in words)


def escaped_pieces(text: str) -> list[str]:
    """`escaped`, cut wherever a line may end."""
    words = re.split("(?<= )", _composed(text))
    return [_unbroken(piece) for word in words for piece in _pieces(word)]


def coded(source: str) -> list[str]:
    """The characters that `escaped` has printed as codes in this source."""
    codes = re.findall(r"\\langle\}U\+([0-9A-F]+)", source)
    return [chr(int(code, 16)) for code in dict.fromkeys(codes)]


def html_colour(colour: str) -> str:
    """For the model HTML of xcolor."""
    return colour.removeprefix("#").upper()


def widths(text: str, size: float) -> tuple[float, float]:
    """In pt, at most: of its widest unbreakable piece, and of the whole on one line."""
    text = _composed(text)
    pieces = [piece for word in text.split(" ") for piece in _pieces(word)]
    return max((_width(piece, size) for piece in pieces), default=0), _width(text, size)


def _width(text: str, size: float) -> float:
    return sum(_WIDER * measure(c, size) if _source(c) else _CODE_WIDTH * size for c in text)


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", printable(text))


def _pieces(word: str) -> list[str]:
    step = 1 if not all(map(_source, word)) else _PIECE if len(word) > _LONGEST_WORD else 0
    return [word[at : at + step] for at in range(0, len(word), step)] if step else [word]


def _unbroken(piece: str) -> str:
    return "".join(
        (_source(character) or _code(character)) + r"\kern0pt " * bool(_LIGATURE.match(piece, at))
        for at, character in enumerate(piece)
    )


@cache
def _source(character: str) -> str:
    """Empty if there is none."""
    if character in _SPECIAL:
        return _SPECIAL[character]
    if character in MATHEMATICAL:
        return rf"\ensuremath{{{MATHEMATICAL[character]}}}"
    if _KNOWN.match(character):
        return character
    decomposed = unicodedata.normalize("NFKD", character)
    letter, accent = decomposed[0], decomposed[1:]
    if letter in MATHEMATICAL and accent in _ACCENTED:
        return rf"\ensuremath{{{_ACCENTED[accent].format(MATHEMATICAL[letter])}}}"
    italic = letter.isascii() and letter != character and math_italic(letter) == character
    return rf"\ensuremath{{{letter}}}" * italic


def _code(character: str) -> str:
    return rf"\mbox{{\ensuremath{{\langle}}U+{ord(character):04X}\ensuremath{{\rangle}}}}"
