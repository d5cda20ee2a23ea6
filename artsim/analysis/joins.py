"""How the clusters of a model with two vigilances grew."""

from artsim.core.progress import Progress, silent
from artsim.sim.run import Run


def joined_through(run: Run, most: int, progress: Progress = silent) -> dict[int, int]:
    """For those of the first `most` new categories that joined a cluster, the category that let them in."""
    run = run.fork()
    creations = run.creations[:most]
    through = {}
    for index, source in zip(creations.tolist(), run.sources(creations).tolist(), strict=True):
        progress()
        search = run.network_after(index).explain(run.experiment.inputs[source])
        if search.joined is not None:
            through[search.winner] = search.joined
    return through
