import re
from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs" / "command-line.md"


def test_the_manuals_examples_print_what_it_says(artsim):
    """A line of three dots in the manual stands for any output."""
    text = MANUAL.read_text("utf-8")
    for name, contents in re.findall(r"`(\S+)`:\n\n```csv\n(.*?)```", text, re.DOTALL):
        Path(name).write_text(contents)
    examples = re.findall(r"^\$ artsim (.*)\n((?:(?!\$ |```).*\n)*)", text, re.MULTILINE)
    assert len(examples) > 4
    for line, shown in examples:
        outcome = artsim(line)
        assert outcome.code == 0, outcome.err
        assert re.fullmatch(".*".join(map(re.escape, shown.split("...\n"))), outcome.out, re.DOTALL), (
            outcome.out
        )
