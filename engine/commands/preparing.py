"""Fill the cache with all that derives from the package's own files. A wheel's build runs this."""

from pathlib import Path

from policycheck.engine.cel.grammar import tables
from policycheck.engine.model.cache import (
    PACKAGE,
    SHIPPED,
    STAMP_FILE,
    code_stamp,
    digest_of,
    release_stamp,
)
from policycheck.engine.policy.data import read_data
from policycheck.engine.policy.discovery import built_in_files
from policycheck.engine.policy.library import load_library
from policycheck.engine.policy.readers import readers_of
from policycheck.engine.upgrades.formats import Formats


def prepare() -> None:
    _stamp()
    tables()
    library = load_library()
    list(readers_of(library))
    for each in Formats(library).all:
        assert each.expressions is not None
    for schema in Path(PACKAGE, "schemas").rglob("*"):
        if schema.is_file() and schema.parent.name != "kubernetes":
            read_data(schema)


def _stamp() -> None:
    packs = (each.content for each in built_in_files())
    stamp = digest_of(code_stamp(), *packs)
    Path(SHIPPED).mkdir()
    Path(SHIPPED, STAMP_FILE).write_bytes(stamp)
    release_stamp.cache_clear()
    code_stamp.cache_clear()


if __name__ == "__main__":
    prepare()
