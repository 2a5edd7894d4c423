"""Make inputs from a random seed, and record what the server says of each."""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from apiserver import Json

from agreement.cluster import Cluster, NotStored, Refusal
from agreement.mutations import Mutator, places
from agreement.shapes import Shape

_SHARES = {"built-in": 0.55, "workload": 0.25, "custom": 0.2}
_UPDATE_SHARE = 0.4
_UPDATES_PER_OBJECT = 8


class Trial(NamedTuple):
    new: Json
    old: Json | None
    changes: list[str]
    is_custom: bool
    refusal: Refusal | None


class _Seed(NamedTuple):
    obj: Json
    shape: Shape
    is_custom: bool


class Trials:
    def __init__(self, cluster: Cluster, origins: Mapping[str, Sequence[Json]], seed: int) -> None:
        """`origins` has the manifests for each share. One that this server refuses is left out."""
        self.valid: dict[str, int] = {}
        self._cluster, self._random = cluster, Random(seed)
        self._seeds: list[_Seed] = []
        self._weights: list[float] = []
        for name, share in _SHARES.items():
            valid = [obj for obj in origins[name] if not cluster.try_create(obj)]
            self.valid[name] = len(valid)
            seeds = [_Seed(obj, cluster.shape(obj), name == "custom") for obj in valid]
            weights = [_weight(each, seeds) for each in seeds]
            self._seeds += seeds
            self._weights += [share * weight / sum(weights) for weight in weights]
        self._mutator = Mutator(((each.obj, each.shape) for each in self._seeds), self._random)
        self._made: set[str] = set()

    def run(self, count: int) -> Iterator[Trial]:
        """Yield `count` different trials: creates, then updates."""
        updates = round(count * _UPDATE_SHARE)
        for _ in range(count - updates):
            yield self._create()
        while updates:
            batch = self._updates(min(updates, _UPDATES_PER_OBJECT))
            updates -= len(batch)
            yield from batch

    def _create(self) -> Trial:
        while True:
            seed = self._random.choices(self._seeds, self._weights)[0]
            new, changes = self._mutator.mutate(seed.obj, seed.shape)
            if self._is_fresh(new, None, seed.obj):
                return Trial(new, None, changes, seed.is_custom, self._cluster.try_create(new))

    def _updates(self, most: int) -> list[Trial]:
        """Store a seed or, half of the time, a valid mutant, and try changes to it."""
        seed = self._random.choices(self._seeds, self._weights)[0]
        old, candidates = seed.obj, []
        for _ in range(self._random.choice((0, 5))):
            mutant, changes = self._mutator.mutate(seed.obj, seed.shape)
            if _identity(mutant) == _identity(old) and not self._cluster.try_create(mutant):
                old, candidates = mutant, [(seed.obj, [f"undo {each}" for each in changes])]
                break
        candidates += [self._mutator.mutate(old, seed.shape) for _ in range(most - len(candidates))]
        try:
            with self._cluster.holding(old) as stored:
                return [
                    Trial(
                        new,
                        old,
                        changes,
                        seed.is_custom,
                        self._cluster.try_update(new, stored, seed.shape),
                    )
                    for new, changes in candidates
                    # With another identity it would be a create.
                    if _identity(new) == _identity(old) and self._is_fresh(new, old, old)
                ]
        except NotStored:
            if old is seed.obj:
                raise
            return []  # a dry run allocates no address or port, so it can take more than a real one

    def _is_fresh(self, new: Json, old: Json | None, origin: Json) -> bool:
        key, unchanged = (json.dumps([each, old], sort_keys=True) for each in (new, origin))
        is_fresh = key != unchanged and key not in self._made
        self._made.add(key)
        return is_fresh


def _weight(seed: _Seed, among: Sequence[_Seed]) -> float:
    """A larger seed is drawn more often, but a kind not for having many samples."""
    alike = sum(each.obj["kind"] == seed.obj["kind"] for each in among) if seed.is_custom else 1
    return math.pow(len(places(seed.obj, seed.shape)), 0.75) / alike


def _identity(obj: Json) -> tuple[Any, ...]:
    metadata = obj["metadata"] if isinstance(obj.get("metadata"), dict) else {}
    return obj.get("apiVersion"), obj.get("kind"), metadata.get("namespace"), metadata.get("name")
