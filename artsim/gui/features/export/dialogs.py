"""Asking which panel to export, how large, and for a video which presentations."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from artsim.gui.features.export.spec import (
    LONGEST_SIDE,
    SHORTEST_SIDE,
    TITLES,
    WINDOW,
    ExportSpec,
    least_size,
    suits,
)
from artsim.gui.features.export.videos import Stretch, usual_presentations
from artsim.gui.features.main_view.view import MainView
from artsim.gui.panels.registry import Size
from artsim.gui.widgets.controls import chooser
from artsim.gui.widgets.dialogs import FormDialog, number_box

_PICTURE_SCALE = 2  # times the screen's size: sharp on a projector and in print
_WIDEST_PICTURE = 3840
_WIDEST_VIDEO = 1920


def _enlarged(size: Size, scale: float, widest: int) -> Size:
    scale = min(scale, widest / max(size))
    return round(size[0] * scale), round(size[1] * scale)


def _size_on_screen(main_view: MainView, panel: str) -> Size:
    """The window's size in pixels, or a panel's before the zoom. A hidden panel has its least size."""
    if panel == WINDOW:
        page = main_view.parentWidget() or main_view  # which a lecture fills in its place
        return page.width(), page.height()
    if widget := main_view.shown_panel(panel):
        return round(widget.width() / main_view.session.zoom), round(widget.height() / main_view.session.zoom)
    return least_size(panel)


def _spec(main_view: MainView, panel: str, size: Size) -> ExportSpec:
    view = main_view.session.view
    if panel != WINDOW and not main_view.shown_panel(panel):
        view = view.unscrolled()  # a panel that is shut has not followed the steps
    return ExportSpec(size, panel, view, _size_on_screen(main_view, panel))


def _picture_size(main_view: MainView, panel: str) -> Size:
    return _enlarged(_size_on_screen(main_view, panel), _PICTURE_SCALE, _WIDEST_PICTURE)


def _video_size(main_view: MainView, panel: str) -> Size:
    return _enlarged(
        _size_on_screen(main_view, panel), 1 if panel in (WINDOW, "timeline") else 2, _WIDEST_VIDEO
    )


def usual_spec(main_view: MainView, panel: str) -> ExportSpec:
    return _spec(main_view, panel, _picture_size(main_view, panel))


def _ask(
    main_view: MainView,
    title: str,
    size_of: Callable[[str], Size],
    more: dict[str, QWidget],
    remark: str,
    then: Callable[[str, Size], object],
) -> None:
    panel = chooser("Panel")
    width, height = (number_box(SHORTEST_SIDE, SHORTEST_SIDE, LONGEST_SIDE, " px") for _ in range(2))

    def follow_panel() -> None:
        for box, side in zip((width, height), size_of(panel.currentData()), strict=True):
            box.setValue(side)

    for name, panel_title in TITLES.items():
        if suits(name, main_view.session.frame.model):
            panel.addItem(panel_title, name)
    panel.currentIndexChanged.connect(follow_panel)
    follow_panel()
    dialog = FormDialog(
        main_view, title, {"Panel": panel, "Width": width, "Height": height} | more, "Export…", remark
    )
    dialog.accepted.connect(lambda: then(panel.currentData(), (width.value(), height.value())))
    dialog.open()


def ask_picture(main_view: MainView, then: Callable[[ExportSpec], object]) -> None:
    remark = "PNG, or SVG or PDF, which stay sharp at any size."
    _ask(
        main_view,
        "Export Picture",
        partial(_picture_size, main_view),
        {},
        remark,
        lambda panel, size: then(_spec(main_view, panel, size)),
    )


def ask_video(main_view: MainView, then: Callable[[ExportSpec, Stretch], object]) -> None:
    run = main_view.session.frame.run
    first, last = (number_box(value, 1, len(run)) for value in (1, usual_presentations(run)))
    first.valueChanged.connect(last.setMinimum)
    _ask(
        main_view,
        "Export Video",
        partial(_video_size, main_view),
        {"From presentation": first, "To presentation": last},
        f"GIF or MP4. The run has {len(run):,} presentations, counted through all epochs.",
        lambda panel, size: then(
            _spec(main_view, panel, size), Stretch.of_presentations(run, first.value(), last.value())
        ),
    )
