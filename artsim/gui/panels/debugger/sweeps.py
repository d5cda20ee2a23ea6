"""F1's sublayers as numbers, at each sweep of one presentation."""

from functools import partial

from artsim.core.arrays import Floats
from artsim.core.sweeps import Sweep
from artsim.gui.painting.lettering import RIGHT
from artsim.gui.state.session import Session
from artsim.gui.widgets.table import Table
from artsim.gui.widgets.table_model import Cell, Column, Row

_MOST_COLUMNS = 8  # a longer vector is one cell


class SweepTable(Table):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Sweeps", 20)
        session.moved.connect(self._refresh)
        session.watch(self, ("hides_future", "dark"), self._refresh)

    def showEvent(self, event: object) -> None:
        self._refresh()

    def _refresh(self) -> None:
        frame = self.session.frame
        shown = frame.presentation
        if not self.isVisible():
            return
        if not shown:
            self.show_message("The numbers are listed here as an input is presented.")
        elif self.session.view.hides_future and not frame.is_last_step:
            self.show_message("The numbers stay hidden until this input's questions are answered.")
        else:
            n = frame.model.components
            titles = [str(i + 1) for i in range(n)] if n <= _MOST_COLUMNS else ["values"]
            values = (Column(title, min(n, _MOST_COLUMNS) / len(titles), RIGHT) for title in titles)
            columns = [Column("sweep", 2), Column("layer", 0.8), *values]
            lines = [(sweep, name) for sweep in shown.sweeps for name in sweep.layers]
            self.show_rows(shown, columns, len(lines), partial(self._row, lines), "This input has no sweeps.")

    def _row(self, lines: list[tuple[Sweep, str]], k: int) -> Row:
        sweep, name = lines[k]
        is_first = name == next(iter(sweep.layers))
        cells = Cell(sweep.title, bold=is_first, muted=not is_first), Cell(name, bold=True)
        return Row(
            [*cells, *_number_cells(sweep.layers[name])], fill=self.session.theme.panel if is_first else None
        )


def _number_cells(values: Floats) -> list[Cell]:
    texts = [f"{value:.3f}" for value in values.tolist()]
    if len(texts) > _MOST_COLUMNS:
        return [Cell(", ".join(texts), explanation=", ".join(texts))]
    return [Cell(text, is_number=True) for text in texts]
