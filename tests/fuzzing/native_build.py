"""Test builds of the C engine, loaded beside the installed one. They need Linux."""

import ctypes
import subprocess
import sysconfig
from contextlib import contextmanager
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from unittest.mock import patch

SOURCES = sorted((Path(__file__).parents[2] / "backends" / "native").glob("*.c"))


def compile_engine(library, compiler, *flags):
    scarce_memory = Path(__file__).with_name("scarce_memory.c")
    command = [compiler, "-shared", "-fPIC", "-std=c11", "-DCHECKED", "-Wl,--wrap=malloc", *flags]
    command += ["-isystem", sysconfig.get_path("include"), *SOURCES, scarce_memory]
    subprocess.run([*command, "-o", library], check=True)


class Build:
    def __init__(self, library):
        self.Engine = module_from_spec(spec_from_file_location("_engine", library)).Engine
        self._left = ctypes.c_int.in_dll(ctypes.CDLL(str(library)), "allocations_left")

    def as_native(self, work_per_slice):
        """Meanwhile `native` runs on this build. Short slices bring the line totals in early."""
        return patch.multiple(
            "kenmodel.backends.native", Engine=self.Engine, _WORK_PER_SLICE=work_per_slice
        )

    @contextmanager
    def failing_after(self, allocations):
        self._left.value = allocations
        try:
            yield
        finally:
            self._left.value = -1
