"""Every benchmark, each in a process of its own. They print the tables of docs/performance.md.

python -m tests.benchmarks [SEED]
"""

import subprocess
import sys

from tests.benchmarks.measuring import given_seed

for name in ("training", "family", "scaling", "debugger", "reading", "window", "starting", "circle"):
    print(f"\n## {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"{__package__}.{name}", str(given_seed())], check=True)
