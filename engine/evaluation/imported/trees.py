"""Keep the syntax trees of imported expressions in the cache, so that a warm run parses none."""

import json
from collections.abc import Iterable

from policycheck.engine.cel.environment import Environment
from policycheck.engine.cel.parser import export_trees, preload_trees
from policycheck.engine.model.cache import cached

SERVER = Environment("kubernetes")


def preload(sources: Iterable[str]) -> None:
    if distinct := sorted(set(sources)):
        content = json.dumps(distinct).encode()
        preload_trees(cached("trees", content, lambda: export_trees(distinct)))
