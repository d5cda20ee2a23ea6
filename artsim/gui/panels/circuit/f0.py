"""F0: the input, with its complement where the model adds one."""

from PySide6.QtCore import QRectF

from artsim.gui.painting.lettering import first_fitting
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.scene import Scene
from artsim.gui.panels import glossary
from artsim.narration.naming import input_label
from artsim.narration.wording import wording_of
from artsim.sim.steps import Phase


def paint_f0(pen: Pen, scene: Scene, area: QRectF) -> None:
    frame = scene.frame
    theme = pen.theme
    cell_layout = scene.cell_layout
    shown = frame.presentation
    y = area.center().y()
    pen.box(area, theme.panel, radius=10)
    scene.explain(area, glossary.F0)
    left = pen.text(area.left() + 12, y, "F0", 14, bold=True) + 10
    if not shown:
        pen.text(left, y, "No input", colour=theme.muted)
        return

    with pen.layer(scene.during(Phase.PRESENT, 0, 0.5)):
        label = input_label(frame, shown)
        right = area.right() - 8
        name = frame.display.symbols.input
        coding = frame.display.coding
        if cell_layout.shape is None and cell_layout.components <= 8:
            values = f"({', '.join(f'{value:.3f}' for value in shown.I)})"
            rounded = f"({', '.join(f'{value:.2f}' for value in shown.I)})"
            if text := first_fitting(
                right - left, f"{name} = {coding} = {values}", f"{name} = {values}", f"{name} = {rounded}"
            ):
                pen.text(left, y, text, colour=theme.muted)
                return
        slot = QRectF(left, area.top() + 4, (right - left) * 0.45, area.height() - 8)
        picture = cell_layout.fit(pen, slot, 14)
        picture = cell_layout.fit(
            pen,
            QRectF(left, slot.top(), picture.bounds.width() + 1, slot.height()),
            14,
            gaps=cell_layout.is_row,
        )
        picture.paint(pen, shown.I / scene.input_top)
        scene.add_cell_values(pen, picture, "Input", shown.I)
        left = picture.bounds.right() + 10
        if cell_layout.halves == 2:
            texts = [f"Input: {label} and its complement", f"{label} and complement", coding]
        else:
            texts = [f"Input: {label} ({wording_of(frame.model).size_text(shown.I)})", label]
        pen.text(left, y, first_fitting(right - left, *texts), colour=theme.muted)
