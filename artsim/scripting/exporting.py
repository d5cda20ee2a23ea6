"""Writing any export of a run, without a window. Only those that are painted import Qt."""

from dataclasses import replace

from artsim.core.progress import Progress, silent
from artsim.files.exports import Content, Export, write_export
from artsim.gui.state.view_state import ViewState
from artsim.sim import navigation
from artsim.sim.frame import Frame
from artsim.sim.run import Run


def frame_of(run: Run, step: int | None) -> Frame:
    return navigation.frame_at(run, len(run)) if step is None else navigation.numbered_step(run, step)


def export_run(run: Run, export: Export, view: ViewState, progress: Progress = silent) -> None:
    frame = frame_of(run, export.step)
    export = replace(export, request=replace(export.request, conditions=view.test_conditions))
    if not export.is_painted:
        write_export(export, frame, progress)
        return
    from artsim.gui.features.export.stills import write_picture
    from artsim.gui.features.export.videos import Stretch, write_video
    from artsim.gui.state.steps import finish
    from artsim.scripting.specs import spec_for

    if export.content is Content.REPORT:
        from artsim.gui.features.report import write_report

        finish(write_report(run, export.path, export.request, view), progress)
        return
    spec = spec_for(export.view, export.size, view)
    if export.content is Content.PICTURE:
        job = write_picture(frame, spec, export.path)
    else:
        stretch = Stretch.of_steps(run, *export.steps) if export.steps else Stretch.of_presentations(run)
        job = write_video(stretch, spec, export.path)
    finish(job, progress)
