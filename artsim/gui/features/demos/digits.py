"""Draw a digit, and see the input that it becomes, the category that wins and the answer."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent

from artsim.core.arrays import Floats
from artsim.core.numbers import counted, vigilance_text
from artsim.core.progress import Progress
from artsim.demos.classifying import DIGIT_SIDE, Evaluation, digits, evaluate
from artsim.demos.handwriting import digitised, read
from artsim.gui.features.demos.demo import Demo
from artsim.gui.features.demos.pad import Pad
from artsim.gui.painting.cell_layout import CellLayout
from artsim.gui.painting.lettering import CENTRE, RIGHT
from artsim.gui.painting.pen import Pen
from artsim.gui.state.session import Session
from artsim.gui.widgets.controls import button

_CELL_LAYOUT = CellLayout(DIGIT_SIDE**2, (DIGIT_SIDE, DIGIT_SIDE))
_CREDIT = "Data: Alpaydin and Kaynak"
_GAP = 30


class Digits(Demo[Evaluation]):
    name = "Recognising a digit"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.pad = Pad(session, "digit_strokes", 1 / 16)
        self._drawn: Floats | None = None
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.add_buttons(
            button("Clear", "Wipe the pad. A right click does the same.", self.pad.clear),
            button("Next Example", "Show a held-out digit", self._next_example),
        )
        session.watch(self, ("digit_strokes", "digit_example"), self._follow_view)
        self._follow_view()

    def _follow_view(self) -> None:
        self._drawn = digitised([list(stroke) for stroke in self.pad.strokes]) if self.pad.strokes else None
        self.changed()

    def job(self, rho: float) -> Callable[[Progress], Evaluation]:
        return lambda progress: evaluate(digits(), rho, progress)

    def _pixels(self, found: Evaluation) -> Floats:
        test = found.score.data
        return (
            test.values[self.session.view.digit_example % test.rows] if self._drawn is None else self._drawn
        )

    def describe(self, found: Evaluation) -> str:
        what = "The held-out digit" if self._drawn is None else "The drawing"
        return f"{what} is read as {read(found.network, self._pixels(found)).digit}."

    def paint_result(self, pen: Pen, area: QRectF, found: Evaluation) -> None:
        theme = pen.theme
        pixels = self._pixels(found)
        test = found.score.data
        reading = read(found.network, pixels)
        side = min(area.height() - 84, (area.width() - 3 * _GAP) / 3.7)
        gap = (area.width() - 3.7 * side) / 3
        top = area.top() + (area.height() - 84 - side) / 2 + 24
        pad, seen, template, answer = (
            QRectF(area.left() + k * (side + gap), top, side * (0.7 if k == 3 else 1), side) for k in range(4)
        )
        truth = test.class_name(self.session.view.digit_example % test.rows)
        source = f"a held-out {truth}" if self._drawn is None else "from your drawing"
        for rect, title, remark in (
            (pad, "Draw a digit", ""),
            (seen, "Input", source),
            (template, f"Category {reading.category + 1}", f"match {reading.match:.2f}"),
            (answer, "Answer", ""),
        ):
            pen.heading(rect.left(), top - 16, title, remark, rect.right() + gap - 4)
            if rect is not answer:
                ends = [(rect.right() + x, rect.center().y()) for x in (5, gap - 5)]
                pen.wire(ends, theme.idle_wire if rect is pad and self._drawn is None else theme.ink)
        self.pad.rect = pad
        self.pad.paint(pen)
        if not (self.pad.strokes or self.session.view.is_figure):
            pen.text(pad.center().x(), pad.center().y(), "with the mouse", 12, theme.muted, anchor=CENTRE)
        _CELL_LAYOUT.fit(pen, seen, side).paint(pen, pixels)
        _CELL_LAYOUT.fit(pen, template, side).paint(pen, reading.template)

        pen.box(answer, theme.panel, radius=8)
        x, y = answer.center().x(), answer.center().y()
        pen.text(x, y, str(reading.digit), round(side * 0.7), bold=True, anchor=CENTRE)
        summary = (
            f"{counted(found.network.count, 'category')} from {found.learned:,} digits at "
            f"ρ = {vigilance_text(found.rho)}; {found.accuracy:.0%} right on {test.rows} others"
        )
        pen.text(area.right(), area.bottom() - 24, summary, 12, anchor=RIGHT)
        pen.text(area.right(), area.bottom() - 7, _CREDIT, 11, theme.muted, anchor=RIGHT)

    def _next_example(self) -> None:
        self.session.change_view(digit_example=self.session.view.digit_example + 1)
        self.pad.clear()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.RightButton:
            self.pad.clear()
        else:
            self.pad.press(self.place(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pad.move(self.place(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.pad.is_drawing = False
