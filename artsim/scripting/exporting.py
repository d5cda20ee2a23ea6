"""Writing any export of a run, without a window. Only those that are painted import Qt."""

from collections.abc import Iterable
from pathlib import Path

from artsim.core.errors import InputError
from artsim.core.progress import Progress, silent
from artsim.files.exports import Content, Export, write_export
from artsim.files.overwriting import holds_source_data
from artsim.files.sources import Opened
from artsim.gui.state.view_state import ViewState
from artsim.sim import navigation
from artsim.sim.frame import Frame
from artsim.sim.run import Run


def frame_of(run: Run, step: int | None) -> Frame:
    return navigation.frame_at(run, len(run)) if step is None else navigation.numbered_step(run, step)


def check_spares_data(targets: Iterable[Path], opened: Opened, test: Path | None = None) -> None:
    file = opened.origin and opened.origin.source.file
    sources = [file if isinstance(file, Path) else None, *filter(None, [test])]
    for target in targets:
        if any(holds_source_data(target, opened.experiment, source) for source in sources):
            raise InputError(
                f"{target} holds data that is being read, or that the experiment came from. "
                "Write to another name, or give --force."
            )


def export_run(run: Run, export: Export, view: ViewState, progress: Progress = silent) -> None:
    frame = frame_of(run, export.step)
    if not export.is_painted:
        write_export(export, frame, progress)
        return
    from artsim.gui.features.export.spec import ExportSpec
    from artsim.gui.features.export.stills import write_picture
    from artsim.gui.features.export.videos import Stretch, write_video
    from artsim.gui.state.steps import finish

    spec = ExportSpec.asked(export.view, export.size, view)
    if export.content is Content.PICTURE:
        job = write_picture(frame, spec, export.path)
    else:
        stretch = Stretch.of_steps(run, *export.steps) if export.steps else Stretch.of_presentations(run)
        job = write_video(stretch, spec, export.path)
    finish(job, progress)
