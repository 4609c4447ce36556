"""The letters that stand for each criterion's impurity and gain."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Symbols:
    """Plain text. A single letter is set in italics."""

    impurity: str
    gain: str
    ratio: str = "GR"


SYMBOLS = {
    "entropy": Symbols("H", "IG"),
    "gain-ratio": Symbols("H", "IG"),
    "gini": Symbols("Gini", "ΔGini"),
    "error": Symbols("Err", "ΔErr"),
    "mse": Symbols("MSE", "ΔMSE"),
    "sdr": Symbols("σ", "SDR"),
}
