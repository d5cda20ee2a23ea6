"""The first stage: a file, a folder or pasted text to a source.

The readers are imported at the first load, which a command on an example or a saved experiment is spared.
"""

from artsim.core.errors import InputError
from artsim.core.progress import Progress, silent
from artsim.files.reading.choices import AUTOMATIC, Choices
from artsim.files.reading.formats.pictures import PICTURE_SUFFIXES
from artsim.files.reading.layout import NO_TRAINING, Layout
from artsim.files.reading.outline import Outline
from artsim.files.reading.problems import naming
from artsim.files.reading.source import File, Pasted, Source

_TEXT_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".dat", ".data", ".tra", ".tes", ".dt", ".libsvm", ".svm")
_OTHER_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".arff", ".pat", ".npy", ".npz", ".mat", ".gz")
FILE_PATTERNS = tuple(f"*{suffix}" for suffix in (*_TEXT_SUFFIXES, *_OTHER_SUFFIXES, *PICTURE_SUFFIXES))


def load(
    file: File,
    progress: Progress = silent,
    choices: Choices = AUTOMATIC,
    training: Layout = NO_TRAINING,
    outline: Outline | None = None,
) -> Source:
    """For a test file, `training` settles what the file itself leaves open.

    `outline` is filled in as far as the reading gets, also if the file is refused.
    """
    from artsim.files.reading.formats.detection import Request, read_content

    request = Request(choices, training, outline or Outline())
    title = file.name or str(file)
    with naming(title):
        progress(0)
        content = read_content(file.text if isinstance(file, Pasted) else file, request, progress)
        if unused := sorted(choices.given_options - request.outline.options):
            raise InputError(f"--{unused[0]} does not apply to this kind of file.")
    progress(1)
    return Source(title, content, file, request.outline)


def load_text(text: str, title: str) -> Source:
    return load(Pasted(text, title))
