"""Fuzzes the C engine under AddressSanitizer and UBSan, then reports its line coverage.

It needs Linux, atheris, and clang with its runtime and llvm-cov. The corpus and any failing input
stay in the folder. To run such an input again, name it with --replay.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

import atheris
from native_build import compile_engine

TESTS = Path(__file__).resolve().parents[1]
FLAGS = [
    "-O1",
    "-g",
    "-fsanitize=address,undefined,fuzzer-no-link",
    "-fno-sanitize-recover=all",
    "-fno-sanitize-coverage=trace-cmp",  # It slows the search several times over.
    "-D__SANITIZE_ADDRESS__",  # As gcc does. See arena.c.
    "-fprofile-instr-generate",
    "-fcoverage-mapping",
]


def fuzz(folder, minutes, inputs):
    runtimes = [Path(atheris.path()) / "asan_with_fuzzer.so", "libstdc++.so.6"]
    environment = os.environ | {
        "LD_PRELOAD": " ".join(map(str, runtimes)),
        "ASAN_OPTIONS": "detect_leaks=0:allocator_may_return_null=1:malloc_context_size=2",
        "PYTHONMALLOC": "malloc",
        "PYTHONPATH": str(TESTS),
        "LLVM_PROFILE_FILE": str(folder / "%m.profraw"),
    }
    command = [sys.executable, "-m", "fuzzing.native_target", folder, str(minutes), inputs]
    return subprocess.run(command, env=environment).returncode


def report_coverage(folder):
    profiles, merged = list(folder.glob("*.profraw")), folder / "coverage.profdata"
    subprocess.run(["llvm-profdata", "merge", *profiles, "-o", merged], check=True)
    subject = [folder / "usual.so", f"-instr-profile={merged}", "-ignore-filename-regex=tests/"]
    subprocess.run(["llvm-cov", "report", "-show-region-summary=0", *subject], check=True)
    with (folder / "coverage.txt").open("w") as lines:
        subprocess.run(["llvm-cov", "show", *subject], stdout=lines, check=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10, help="of CPU time")
    parser.add_argument("--folder", type=Path, default=TESTS.parent / "build" / "fuzz-native")
    parser.add_argument("--replay", type=Path, metavar="INPUT")
    arguments = parser.parse_args()
    folder = arguments.folder.resolve()
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    for stale in folder.glob("*.profraw"):
        stale.unlink()
    compile_engine(folder / "usual.so", "clang", *FLAGS)
    compile_engine(folder / "eager.so", "clang", *FLAGS, "-DEAGER")
    if fuzz(folder, arguments.minutes, arguments.replay or folder / "corpus"):
        sys.exit(1)
    if not arguments.replay:
        report_coverage(folder)


if __name__ == "__main__":
    main()
