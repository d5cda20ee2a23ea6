"""Every benchmark, each in a process of its own. They print the tables of docs/performance.md.

python -m tests.benchmarks [SEED]
"""

import subprocess
import sys

from tests.benchmarks.measuring import given_seed

ENGINE = "training", "first_use", "family", "scaling", "engine_features", "circle"
WINDOW = "window", "categories", "typing_table", "lesson_editor"
ANALYSIS = "debugger", "vigilance", "testing"
FILES = "reading", "taking_away", "report", "handouts", "starting"

for name in (*ENGINE, *WINDOW, *ANALYSIS, *FILES):
    print(f"\n## {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"{__package__}.{name}", str(given_seed())], check=True)
