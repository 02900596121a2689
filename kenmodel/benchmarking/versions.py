"""The versions of everything that a measurement depends on."""

import platform
from functools import lru_cache
from importlib.metadata import entry_points, version

import kenmodel
from kenmodel.backends.registry import ENTRY_POINT_GROUP

_LIBRARIES = {
    "sat": "python-sat",
    "cpsat": "ortools",
    "mip": "ortools",
    "constraint": "python-constraint2",
}


@lru_cache(maxsize=64)
def versions(backends: tuple[str, ...]) -> dict[str, str]:
    """The versions of kenmodel, Python and these backends' packages, and the platform."""
    plugins = entry_points(group=ENTRY_POINT_GROUP)
    packages = {point.name.lower(): point.dist.name for point in plugins if point.dist} | _LIBRARIES
    families = [backend.partition(":")[0] for backend in backends]
    return {
        "kenmodel": kenmodel.__version__,
        "Python": platform.python_version(),
        "platform": f"{platform.system()} {platform.machine()}",
        **{packages[name]: version(packages[name]) for name in families if name in packages},
    }
