"""Check the fields that an entry names outside CEL: in `field`, `fix`, `values` and `schema`."""

import contextlib
from collections.abc import Sequence

from policycheck.engine.authoring.lint.fields import Blank
from policycheck.engine.authoring.lint.ledger import Spot
from policycheck.engine.authoring.lint.sites import Atlas, Site, WrittenEntry
from policycheck.engine.model.route import Value
from policycheck.engine.policy.entries import Entry, templates
from policycheck.engine.policy.expressions import Inserted, split_template
from policycheck.engine.policy.files import PolicyFile
from policycheck.engine.policy.paths import EVERY, AnyOf, TextError, steps_with_offsets
from policycheck.engine.policy.selectors import as_tuple

_HOLE = "\0"


def check_pointers(written: WrittenEntry, sites: Sequence[Site], atlas: Atlas) -> None:
    keys = written.entry.keys
    distinct = list({(site.schemas[0], site.schemas[-1]): site for site in sites}.values())
    for steps, text in templates(written.entry):
        for site in distinct if steps[-1] == "field" else ():
            _check_path(text, written.spot(*steps), site, atlas)
    for site in {site.schemas[-1]: site for site in distinct}.values():
        if "values" in keys:
            _check_values(keys["values"], written.spot("values"), site, atlas)
        for index, name in enumerate(keys.get("remove", ())):
            atlas.step(site, name, written.spot("remove", index))
        if "schema" in keys:
            _check_schema(keys["schema"], written.spot("schema"), site, atlas)


def check_pin_paths(file: PolicyFile, atlas: Atlas) -> None:
    """Hold the `at` of each pin format to the schemas of the kinds that it names."""
    for index, format in enumerate(file.value.get("pins", ())):
        named = [each for each in as_tuple(format["match"]) if "kind" in each]
        if len(named) == len(as_tuple(format["match"])):
            written = WrittenEntry(
                file, Entry("rule", {"match": named, "at": format.get("at", "")}, ("pins", index))
            )
            with contextlib.suppress(TextError):  # `record/pin-format` tells of that
                atlas.reached(written, atlas.selected_by(written), notes=True)


def _check_path(text: str, spot: Spot, site: Site, atlas: Atlas) -> None:
    """Follow a path as far as it is written out. An index or key that is computed is any."""
    masked = list(text)
    for piece in split_template(text):
        if isinstance(piece, Inserted):
            start, end = piece.offset - 2, piece.offset + len(piece.source) + 1
            masked[start:end] = _HOLE * (end - start)
    path = "".join(masked)
    if path == "$" or path.startswith(("$.", "$[")):
        site, path = Site(site.subject, (), site.schemas[:1]), path[1:].removeprefix(".")
    try:
        steps = steps_with_offsets(path)
    except TextError:
        return
    for step, offset in steps:
        is_computed = isinstance(step, str) and _HOLE in step
        if isinstance(step, AnyOf) or (is_computed and path[offset - 1 : offset] != "["):
            return
        here = spot.moved(offset + len(text) - len(path))
        site = atlas.step(site, EVERY if is_computed else step, None if is_computed else here)


def _check_values(values: Value, spot: Spot, site: Site, atlas: Atlas) -> None:
    for name, value in values.items() if type(values) is dict else ():
        key = Spot(spot.file, (*spot.route, name), at_key=True)
        _check_values(value, key, atlas.step(site, name, key), atlas)


def _check_schema(schema: Value, spot: Spot, site: Site, atlas: Atlas) -> None:
    if type(schema) is not dict or isinstance(site.schemas[-1], Blank):
        return

    def inside(*steps: str | int, at_key: bool = False) -> Spot:
        return Spot(spot.file, (*spot.route, *steps), at_key=at_key)

    for index, name in enumerate(schema.get("required", ())):
        atlas.step(site, name, inside("required", index))
    for name, inner in schema.get("properties", {}).items():
        key = inside("properties", name, at_key=True)
        _check_schema(inner, key, atlas.step(site, name, key), atlas)
    for keyword in ("items", "contains", "additionalProperties"):
        _check_schema(schema.get(keyword), inside(keyword), atlas.step(site, EVERY, None), atlas)
    for keyword in ("not", "if", "then", "else"):
        _check_schema(schema.get(keyword), inside(keyword), site, atlas)
    for keyword in ("allOf", "anyOf", "oneOf"):
        for index, inner in enumerate(schema.get(keyword, ())):
            _check_schema(inner, inside(keyword, index), site, atlas)
