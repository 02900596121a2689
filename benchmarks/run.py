"""Reruns every benchmark, one after another. Let nothing else run meanwhile."""

import os
import platform
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

LIBRARIES = ["kenmodel", "ortools", "cpmpy", "python-constraint2", "python-sat", "typer"]


def main() -> int:
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print(", ".join(f"{name} {version(name)}" for name in LIBRARIES))
    failed = []
    for script in sorted(Path(__file__).parent.glob("*.py")):
        if script.name != Path(__file__).name and "__main__" in script.read_text("utf-8"):
            print(f"\n## {script.name}\n", flush=True)
            if subprocess.run([sys.executable, script]).returncode:
                failed.append(script.name)
    if failed:
        print(f"\nFailed or skipped: {', '.join(failed)}")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
