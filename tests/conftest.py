import gc
import json
import signal
import sys
from inspect import signature
from itertools import count
from random import Random
from typing import NamedTuple

import corpus
import pytest
from hypothesis import HealthCheck, settings

from kenmodel import plugins
from kenmodel.cli import main
from kenmodel.rules import operations, rule

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


# A shell's background job ignores Ctrl-C, and so would every process that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--whole-corpus", action="store_true", help="solve every corpus puzzle")
    parser.addoption("--slow", action="store_true", help="run the long sweeps too")
    parser.addoption("--seed", type=int, default=1, help="shuffle the tests in another order")


def pytest_report_header(config):
    return f"shuffled with --seed {config.getoption('--seed')}"


def pytest_collection_modifyitems(config, items):
    """Shuffle folders, their files and their tests. Any selection keeps the order of the whole."""
    seed = config.getoption("--seed")
    items.sort(key=lambda item: [Random(f"{seed} {n.nodeid}").random() for n in item.listchain()])


def pytest_runtest_setup(item):
    wanted = item.config.getoption("--slow") or item.config.getoption("--whole-corpus")
    if item.get_closest_marker("slow") and not wanted:
        pytest.skip("a long sweep; run it with --slow")
    if item.get_closest_marker("corpus") and not corpus.PRESENT:
        pytest.skip("set KENMODEL_CORPUS to a corpus folder")


def clear_caches():
    for name, module in list(sys.modules.items()):
        if name.startswith("kenmodel.") and module:
            for value in list(vars(module).values()):
                if hasattr(type(value), "cache_clear"):
                    value.cache_clear()


@pytest.fixture(autouse=True)
def own_caches(request):
    """A cache must neither hide a test's patch nor keep what the patched code gave."""
    patches = "monkeypatch" in signature(request.function).parameters
    if patches:
        clear_caches()
    yield
    if patches:
        clear_caches()


@pytest.fixture(autouse=True)
def own_garbage():
    """A test's collections walk only its own objects, and not all that the suite has loaded."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def own_rules(monkeypatch):
    """An operation or a rule that one test defines must not reach the next."""
    monkeypatch.setattr(operations, "_BY_SPELLING", dict(operations._BY_SPELLING))
    monkeypatch.setattr(operations, "definitions", {})
    monkeypatch.setattr(rule, "_BY_NAME", dict(rule._BY_NAME))
    monkeypatch.setattr(plugins, "_files", dict(plugins._files))


@pytest.fixture
def ticking(monkeypatch):
    """A millisecond passes at each look at a deadline, however busy the machine is."""
    monkeypatch.setattr("kenmodel._support.deadline.monotonic", count(0, 0.001).__next__)


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Run the command in this process, in an empty folder, on an 80-column screen."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")

    def invoke(*arguments):
        monkeypatch.setattr("sys.argv", ["kenmodel", *map(str, arguments)])
        with pytest.raises(SystemExit) as leaving:
            main()
        return Outcome(leaving.value.code, *capsys.readouterr())

    return invoke
