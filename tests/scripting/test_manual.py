"""The examples in docs/python.md and docs/export.md run, and print what the pages say."""

import doctest
import re
import sys
from pathlib import Path

import pytest

from artsim.cli import main

DOCS = Path(__file__).parents[2] / "docs"
pytestmark = pytest.mark.usefixtures("qapp")


def test_the_python_examples():
    text = (DOCS / "python.md").read_text("utf-8")
    for name, contents in re.findall(r"`(\S+)`:\n\n```csv\n(.*?)```", text, re.DOTALL):
        Path(name).write_text(contents)
    # To doctest, a closing fence would be one more line of output.
    examples = doctest.DocTestParser().get_doctest(text.replace("```", ""), {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted
    assert not failed


def test_the_readmes_example():
    rows = [[1, 10], [2, 15], [9, 90], [8, 80]]
    Path("measurements.csv").write_text("length,mass\n" + "".join(f"{a},{b}\n" for a, b in rows))
    (code,) = re.findall(r"```python\n(.*?)```", (DOCS.parent / "README.md").read_text("utf-8"), re.DOTALL)
    exec(code, names := {"X": rows})
    assert names["labels"].tolist() == [0, 0, 1, 1]


def test_the_exports_examples(monkeypatch):
    lines = re.findall(r"^artsim export .*", (DOCS / "export.md").read_text("utf-8"), re.MULTILINE)
    assert len(lines) > 4
    for line in lines:
        monkeypatch.setattr(sys, "argv", line.split())
        main()
        assert Path(line.split()[-1]).stat().st_size


def test_the_manual_imports_no_inner_module():
    pages = [page for page in DOCS.rglob("*.md") if page.name != "tour.md"]
    inner = re.compile(r"(from|import) artsim\.\w")
    assert [page.name for page in pages if inner.search(page.read_text("utf-8"))] == []
