"""The controls around the canvas that choose its tool, its axes and its colours."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QSizePolicy, QWidget

from artsim.gui.panels.points.projection import Projection, components_of, feature_titles, plots_target
from artsim.gui.panels.points.tools import HINTS, KEYS, Tool, chosen_tool, offered_tools, usable_tools
from artsim.gui.state.session import Session
from artsim.gui.widgets.controls import STRETCH, Segments, chooser, label, menu_text, row
from artsim.gui.widgets.panel import tooltip
from artsim.narration.trust import group_noun
from artsim.sim.text import shortened

_CATEGORY, _CLASS = "category", "class"
_LONGEST_CLASS_TITLE = 10


class ToolChooser(QWidget):
    """A row of buttons, or a list where they would not fit."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: object = None
        self.segments = Segments({tool: f"{HINTS[tool]} ({KEYS[tool]})" for tool in Tool})
        self.segments.chosen.connect(lambda tool: session.change_view(tool=tool))
        self.list = chooser("Tool", "What a click on the canvas does")
        self.list.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.list.activated.connect(lambda: session.change_view(tool=self.list.currentData()))
        self.setLayout(row(self.segments, self.list, STRETCH))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def refresh(self) -> None:
        session = self._session
        current = chosen_tool(session)
        usable = usable_tools(session)
        offered = offered_tools(session)
        spare = Tool.SPRAY if session.frame.data.is_loaded else Tool.SELECT
        if len(offered) == len(Tool) and current is not spare:  # too many for the row; the menu has them all
            offered.remove(spare)
        shown = current, offered, usable
        if shown == self._shown:
            return
        self._shown = shown
        self.list.clear()
        for tool in Tool:
            each = self.segments.buttons[tool]
            each.setVisible(tool in offered)
            each.setEnabled(tool in usable)
            if tool in usable:
                self.list.addItem(f"{tool} tool", str(tool))
        self.segments.buttons[current].setChecked(True)
        self.list.setCurrentIndex(self.list.findData(str(current)))
        self._fit()

    def _fit(self) -> None:
        fits = self.segments.sizeHint().width() <= self.width()
        self.segments.setVisible(fits)
        self.list.setVisible(not fits)

    def resizeEvent(self, event: object) -> None:
        self._fit()


class AxisChoosers(QWidget):
    """Two lists of the features, which end with the principal components. Two features are only named."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._listed: object = None
        self.across = chooser("Feature across", "What is plotted across")
        self.up = chooser("Feature up", "What is plotted upwards")
        for k, box in enumerate((self.across, self.up)):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.setMinimumContentsLength(4)
            box.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            box.activated.connect(partial(self._choose, k))
        self._lists = QWidget()
        self._lists.setLayout(
            row(label("→", "remark"), self.across, label("↑", "remark"), self.up, spacing=6)
        )
        self._names = label(style="remark")
        self._names.setMinimumWidth(1)
        self.setLayout(row(self._lists, self._names))

    def _places(self) -> list[int]:
        """In the lists, of what the two axes show."""
        projection = Projection.of(self._session)
        places = list(projection.axes)
        for k, component in projection.components:
            places[k] = self._session.frame.data.features + component.number
        return places

    def _choose(self, k: int, place: int) -> None:
        """Choosing what the other axis shows swaps the two."""
        features = self._session.frame.data.features
        places = self._places()
        if place == places[1 - k]:
            places[1 - k] = places[k]
        places[k] = place
        # The other panels draw two different features, also while the canvas shows components.
        spare = (axis for axis in self._session.axes if axis not in places)
        self._session.change_view(
            axes=tuple(each if each < features else next(spare) for each in places),
            components=tuple(None if each < features else each - features for each in places),
        )

    def refresh(self) -> None:
        experiment = self._session.frame.experiment
        data = experiment.data
        if (listed := (data, experiment.scale, plots_target(experiment))) != self._listed:
            self._listed = listed
            titles = Projection(self._session.axes).titles(experiment)
            self._names.setText("     ".join(map(" ".join, zip("→↑", titles, strict=False))))
            self._lists.setVisible(data.features > 2)
            self._names.setVisible(data.features <= 2)
            items = [*feature_titles(data), *(component.title for component in components_of(experiment))]
            for box in (self.across, self.up):
                box.clear()
                box.addItems(items)
        for box, place in zip((self.across, self.up), self._places(), strict=False):
            box.setCurrentIndex(place)


def can_colour_by_class(session: Session) -> bool:
    """Under a teacher the colours are the classes already."""
    return bool(session.frame.data.class_names) and not session.frame.model.teacher


def colours_by_class(session: Session) -> bool:
    return session.view.colours_by_class and can_colour_by_class(session)


class ColourChooser(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.segments = Segments({_CATEGORY: "The category that each row last joined", _CLASS: ""})
        self._by_category, self._by_class = self.segments.buttons.values()
        self.segments.chosen.connect(lambda: session.change_view(colours_by_class=self._by_class.isChecked()))
        self.segments.setAccessibleName("Colour by")
        self.caption = label("Colour", "remark")
        self.setLayout(row(self.caption, self.segments, spacing=5))

    def refresh(self) -> None:
        title = shortened(self._session.frame.data.class_title, _LONGEST_CLASS_TITLE)
        self._by_class.setText(
            menu_text(title if title.lower() not in ("", _CATEGORY, "cluster") else _CLASS)
        )
        self._by_category.setText(group_noun(self._session.frame.model))
        self._by_class.setToolTip(tooltip("Each row's class, which the model never sees"))
        (self._by_class if colours_by_class(self._session) else self._by_category).setChecked(True)
        self.setVisible(can_colour_by_class(self._session))
