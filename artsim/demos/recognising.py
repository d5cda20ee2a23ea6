"""Recognise or reject: ART 2-A learns a few pictures, and vigilance decides which others it accepts."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple, TypeVar

import numpy as np

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.network import Network
from artsim.core.progress import Progress, silent
from artsim.core.scale import Scale
from artsim.demos.generated_pictures import AIRCRAFT, face, silhouette
from artsim.demos.handwriting import Stroke
from artsim.demos.signatures import FORGER, OWN_HAND, inked, sample_signature, signed_again
from artsim.models import find_model
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.training import compute

T = TypeVar("T")

_TRIED = 24  # of the known, and as many of the strangers
_PEOPLE = 8


class Group(NamedTuple):
    pictures: Floats  # rows × height × width, as darkness from 0 to 1
    names: Sequence[str]


class Gallery(NamedTuple):
    title: str
    learned: Group
    known: Group  # other pictures of those that were learned
    strangers: Group
    rho: float  # at which both mistakes are rare
    average: Floats | None = None  # of pictures that are so alike that only their differences count

    def coded(self, pictures: Floats) -> Floats:
        """As rows. A difference from the average is split into where it is darker and where lighter."""
        if self.average is not None:
            pictures = np.concatenate([pictures - self.average, self.average - pictures], axis=1).clip(0, 1)
        return pictures.reshape(len(pictures), -1)

    def experiment(self) -> Experiment:
        names = list(dict.fromkeys(self.learned.names))
        rows = self.coded(self.learned.pictures)
        width = self.learned.pictures.shape[2]
        data = Dataset.of(
            rows,
            self.title,
            scale=Scale.unit(rows.shape[1]),
            grid=(rows.shape[1] // width, width),
            class_names=names,
            classes=[*map(names.index, self.learned.names)],
        )
        experiment = Experiment.of(data, find_model("art2a"), rho=self.rho, theta=0, alpha=0.001, beta=0.3)
        return experiment.edited(epochs=1)


class Verdicts(NamedTuple):
    matches: Floats  # each picture's best
    answers: list[str]  # "" for one that is rejected


class Judgement(NamedTuple):
    gallery: Gallery
    rho: float
    network: Network
    names: list[str]  # of each category: the commonest among its members
    known: Verdicts
    strangers: Verdicts

    @property
    def false_rejections(self) -> int:
        return self.known.answers.count("")

    @property
    def false_acceptances(self) -> int:
        return len(self.strangers.answers) - self.strangers.answers.count("")

    @property
    def misnamed(self) -> int:
        """How many of the known are accepted, but as another."""
        pairs = zip(self.known.answers, self.gallery.known.names, strict=True)
        return sum(answer not in ("", name) for answer, name in pairs)

    def verdicts(self, pictures: Floats) -> Verdicts:
        return _verdicts(self.network, self.names, self.gallery.coded(pictures), None)


def _verdicts(network: Network, names: list[str], rows: Array, progress: Progress | None) -> Verdicts:
    winners: Ints = network.classify(rows, progress)
    answers = [names[j] if j >= 0 else "" for j in winners.tolist()]
    return Verdicts(network.matches(rows, None, progress).values, answers)


def judge(gallery: Gallery, rho: float, progress: Progress = silent) -> Judgement:
    """Learn and test at one vigilance. The network is never told a name, and never sees a stranger."""
    run = compute(gallery.experiment().with_vigilance(rho), progress)
    data = run.experiment.data
    network = run.network
    labels = [np.bincount(data.labels[run.labels == j], minlength=1).argmax() for j in range(network.count)]
    names = [(data.class_names or ())[label] for label in labels]
    known, strangers = (
        _verdicts(network, names, gallery.coded(group.pictures), progress)
        for group in (gallery.known, gallery.strangers)
    )
    return Judgement(gallery, rho, network, names, known, strangers)


def _group(draw: Callable[[str], Floats], names: Sequence[str], count: int) -> Group:
    in_turn = [names[k % len(names)] for k in range(count)]
    return Group(np.array([*map(draw, in_turn)]), in_turn)


@lru_cache(maxsize=2)
def signature_gallery(strokes: tuple[Stroke, ...] = ()) -> Gallery:
    """From one signature. The other signings and the forgeries are simulated."""
    rng = np.random.default_rng(0)
    original: Sequence[Stroke | Floats] = strokes or sample_signature()

    def draw(hand: str) -> Floats:
        return inked(signed_again(original, FORGER if hand == "forged" else OWN_HAND, rng))

    learned = _group(draw, ["genuine"], 6)
    again = _group(draw, ["genuine"], _TRIED)
    return Gallery("A signature", learned, again, _group(draw, ["forged"], _TRIED), 0.9)


@cache
def target_gallery() -> Gallery:
    rng = np.random.default_rng(0)
    *known, unknown = AIRCRAFT
    draw = partial(silhouette, rng=rng)
    learned = _group(draw, known, 9)
    again = _group(draw, known, _TRIED)
    return Gallery("Silhouettes", learned, again, _group(draw, [unknown], _TRIED), 0.76)


def _halves(items: Sequence[T]) -> tuple[Sequence[T], Sequence[T]]:
    middle = (len(items) + 1) // 2
    return items[:middle], items[middle:]


def _named(people: Mapping[str, Sequence[Floats]]) -> Group:
    pictures = [each for name in people for each in people[name]]
    return Group(np.array(pictures), [name for name in people for _ in people[name]])


def face_gallery(people: Mapping[str, Sequence[Floats]]) -> Gallery:
    """The first half of the people are known, each by the first half of their pictures."""
    known, unknown = _halves(list(people))
    learned = _named({name: _halves(people[name])[0] for name in known})
    again = _named({name: _halves(people[name])[1] for name in known})
    strangers = _named({name: people[name] for name in unknown})
    return Gallery("Faces", learned, again, strangers, 0.88, learned.pictures.mean(axis=0))


@cache
def drawn_face_gallery() -> Gallery:
    rng = np.random.default_rng(0)
    return face_gallery({chr(ord("A") + k): [face(k, rng) for _ in range(6)] for k in range(_PEOPLE)})
