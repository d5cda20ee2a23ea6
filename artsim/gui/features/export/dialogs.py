"""Asking which panel to export, how large, and for a video which presentations."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from artsim.gui.app.main_view import Stage
from artsim.gui.features.export.likeness import live_widget, shot_of, size_on_screen, still_of
from artsim.gui.features.export.shots import LONGEST_SIDE, SHORTEST_SIDE, VIEWS, Shot, Size
from artsim.gui.features.export.videos import Stretch, usual_presentations
from artsim.gui.widgets.controls import chooser
from artsim.gui.widgets.dialogs import FormDialog, number_box

_PICTURE_SCALE = 2  # times the screen's size: sharp on a projector and in print
_WIDEST_PICTURE, _WIDEST_VIDEO = 3840, 1920


def _enlarged(size: Size, scale: float, widest: int) -> Size:
    scale = min(scale, widest / max(size))
    return round(size[0] * scale), round(size[1] * scale)


def _picture_size(stage: Stage, view: str) -> Size:
    live = live_widget(stage, view)
    size = (live.width(), live.height()) if live else size_on_screen(stage, view)
    return _enlarged(size, _PICTURE_SCALE, _WIDEST_PICTURE)


def _video_size(stage: Stage, view: str) -> Size:
    return _enlarged(size_on_screen(stage, view), 1 if view in ("window", "timeline") else 2, _WIDEST_VIDEO)


def usual_shot(stage: Stage, view: str) -> Shot:
    return still_of(stage, view, _picture_size(stage, view))


def _ask(
    stage: Stage,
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

    for name, view in VIEWS.items():
        if view.suits(stage.session.frame.model):
            panel.addItem(view.title, name)
    panel.currentIndexChanged.connect(follow_panel)
    follow_panel()
    dialog = FormDialog(
        stage, title, {"Panel": panel, "Width": width, "Height": height} | more, "Export…", remark
    )
    dialog.accepted.connect(lambda: then(panel.currentData(), (width.value(), height.value())))
    dialog.open()


def ask_picture(stage: Stage, then: Callable[[Shot], object]) -> None:
    remark = "PNG, or SVG or PDF, which stay sharp at any size."
    _ask(
        stage,
        "Export Picture",
        partial(_picture_size, stage),
        {},
        remark,
        lambda view, size: then(still_of(stage, view, size)),
    )


def ask_video(stage: Stage, then: Callable[[Shot, Stretch], object]) -> None:
    run = stage.session.frame.run
    first, last = (number_box(value, 1, len(run)) for value in (1, usual_presentations(run)))
    first.valueChanged.connect(last.setMinimum)
    _ask(
        stage,
        "Export Video",
        partial(_video_size, stage),
        {"From presentation": first, "To presentation": last},
        f"GIF or MP4. The run has {len(run):,} presentations, counted through all epochs.",
        lambda view, size: then(
            shot_of(stage, view, size), Stretch.of_presentations(run, first.value(), last.value())
        ),
    )
