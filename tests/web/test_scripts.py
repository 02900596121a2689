"""The page's modules, as text."""

import re
from graphlib import TopologicalSorter

from kenmodel.web.page import STATIC


def test_imports_resolve_and_form_no_cycle():
    imports = {
        path.resolve(): {
            (path.parent / name).resolve()
            for name in re.findall(r'\b(?:from|import) "(\.[^"]+)";', path.read_text("utf-8"))
        }
        for path in STATIC.rglob("*.js")
    }
    assert any(imports.values())
    assert set(TopologicalSorter(imports).static_order()) == set(imports)
