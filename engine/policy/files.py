"""A file that may hold policies, and one policy document in it."""

import os
from collections.abc import Callable
from functools import cached_property

from policycheck.engine.documents.files import read_bytes
from policycheck.engine.documents.source import Origin, Source, decode
from policycheck.engine.documents.splitting import Document
from policycheck.engine.model.cache import PACKAGE, release_stamp
from policycheck.engine.model.route import Value
from policycheck.engine.policy.data import DataFile, Read
from policycheck.engine.policy.selectors import Selector, selector_from
from policycheck.engine.policy.spec import PolicySpec

BUILT_IN_FOLDER = os.path.join(PACKAGE, "policies")


class PolicySource:
    """One file under `--policy` or among the packs: policies, objects that stand, or neither."""

    def __init__(
        self, name: str, *, is_built_in: bool = False, found: bool = True, read: Read = read_bytes
    ) -> None:
        self.name, self.is_built_in, self.found, self.read = name, is_built_in, found, read
        is_shipped = is_built_in and release_stamp()
        self.key = name.removeprefix(BUILT_IN_FOLDER).encode() if is_shipped else self.content
        """What its entries in the cache go by."""

    @cached_property
    def content(self) -> bytes:
        return self.read(self.name)

    @cached_property
    def source(self) -> Source:
        return Source(self.name, decode(self.content), Origin.FOUND if self.found else Origin.NAMED)


class PolicyFile(DataFile):
    """One policy document. All but its `spec` is read on first use."""

    def __init__(
        self, stored: PolicySource, spec: PolicySpec, load: Callable[[], tuple[Document, Value]]
    ) -> None:
        super().__init__(stored.name, load)
        self.spec, self.is_built_in, self.read = spec, stored.is_built_in, stored.read

    @property
    def folder(self) -> str:
        return os.path.dirname(os.path.abspath(self.name))

    @cached_property
    def selectors(self) -> dict[str, list[Selector]]:
        """Those of its `rules` and of its `defaults`."""
        return {
            "rules": list(map(selector_from, self.spec.rule_selectors)),
            "defaults": list(map(selector_from, self.spec.default_selectors)),
        }
