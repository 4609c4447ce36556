"""What all charts share."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from dtviz.figures.figure import Figure
from dtviz.figures.plot import Plot

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True, eq=False)
class Chart(Figure):
    @property
    def plot(self) -> Plot:
        raise NotImplementedError

    def draw(self, ax: "Axes", panel: int = 0) -> None:
        """Draw it, or one of its panels, on your own axes."""
        from dtviz.figures.painting import paint_panel

        paint_panel(ax, self.plot.panels[panel])
