"""The process that native.py starts under the sanitizers."""

import sys
from pathlib import Path
from random import Random
from time import process_time

import atheris
from fuzzing.native_build import Build
from fuzzing.native_checks import check


class Steered(Random):
    """Makes its choices from the fuzzer's bytes, and pseudo-randomly once they run out."""

    def __init__(self, data):
        super().__init__(data[:2])
        self._data = atheris.FuzzedDataProvider(data)

    def getrandbits(self, count):
        if not self._data.remaining_bytes():
            return super().getrandbits(count)
        return self._data.ConsumeUInt((count + 7) // 8) % 2**count

    def random(self):
        return self.getrandbits(8) / 256


def main(program, folder, minutes, inputs):
    folder = Path(folder)
    builds = [Build(folder / name) for name in ("eager.so", "eager.so", "usual.so")]
    stop = folder / "stop"  # libFuzzer's own limit is on the clock, which a busy machine inflates.
    stop.unlink(missing_ok=True)

    def run(data):
        random = Steered(data)
        check(random, random.choice(builds))
        if process_time() > 60 * float(minutes) and not stop.exists():
            print(f"Stopping after {process_time() / 60:.1f} minutes of CPU time.", file=sys.stderr)
            stop.write_text("An empty file would not count.")

    options = ["-max_len=1024", "-len_control=0", "-print_final_stats=1", "-timeout=300"]
    options += ["-entropic_scale_per_exec_time=1", "-detect_leaks=0"]
    options += [f"-stop_file={stop}", f"-artifact_prefix={folder}/"]
    atheris.Setup([program, *options, inputs], run)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv)
