"""The centre of the window: one of a few panels, under the switch that chooses among them."""

from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from artsim.gui.panels.context import PanelContext
from artsim.gui.panels.registry import CENTRES, PANELS
from artsim.gui.widgets.controls import Segments, column, row
from artsim.sim.steps import Phase

_RESULT = "categories"
_EXPLANATIONS = {
    "circuit": "The search as a circuit of fields, with its numbers.",
    "neurons": "The network itself: its neurons and synapses.",
    _RESULT: "What each category holds. It is shown when a run ends.",
}


class Centre(QWidget):
    """A panel that has a `header` widget gives it up, to be shown at the left of the switch."""

    def __init__(self, context: PanelContext) -> None:
        super().__init__()
        self._context = context
        self._session = session = context.session
        self._names = {PANELS[name].title: name for name in CENTRES}
        self._made: dict[str, QWidget] = {}
        self._diagram = "circuit"  # where the centre returns from the categories
        self.switch = Segments({title: _EXPLANATIONS[name] for title, name in self._names.items()})
        self.switch.setAccessibleName("What the centre shows")
        self.switch.chosen.connect(self._choose)
        self._headers = QStackedWidget()
        self._headers.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._panels = QStackedWidget()
        self._panels.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.top = QWidget()
        self.top.setLayout(row(self._headers, self.switch, margins=(16, 8, 16, 0), grow=self._headers))
        self.top.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setLayout(column(self.top, self._panels, spacing=0, grow=self._panels))
        session.moved.connect(self._follow_run)
        session.watch(self, ("lecture",), self._follow_run)
        session.watch(self, ("centre",), self._show)
        self._show()
        self._follow_run()  # an export begins at any step

    def panel(self, name: str) -> QWidget:
        """The panel of that name, made when it is first needed."""
        if name not in self._made:
            self._made[name] = panel = PANELS[name].make(self._context)
            self._headers.addWidget(getattr(panel, "header", None) or QWidget())
            self._panels.addWidget(panel)
        return self._made[name]

    @property
    def current(self) -> QWidget:
        return self.panel(self._session.view.centre)

    def _choose(self, title: str) -> None:
        self._session.change_view(centre=self._names[title], holds_centre=True)

    def _follow_run(self) -> None:
        session = self._session
        view = session.view
        if view.holds_centre or session.is_computing:
            return
        has_ended = session.frame.phase is Phase.FINISH and not (view.lecture or view.hides_future)
        if has_ended != (view.centre == _RESULT):
            session.change_view(centre=_RESULT if has_ended else self._diagram)

    def _show(self) -> None:
        name = self._session.view.centre
        if name != _RESULT:
            self._diagram = name
        self._panels.setCurrentWidget(self.current)
        self._headers.setCurrentIndex(self._panels.currentIndex())
        self.switch.buttons[PANELS[name].title].setChecked(True)
