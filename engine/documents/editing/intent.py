"""What edits mean for a document's values, against which its new text is verified."""

import json
from collections.abc import Iterable, Iterator

from policycheck.engine.documents.outline import Outline
from policycheck.engine.documents.values import parse_json
from policycheck.engine.model.findings import Edit
from policycheck.engine.model.route import ABSENT, IntoYaml, Route, Value, field_path, value_at


class Obstacle(Exception):
    """A repair cannot be made, for this reason."""


def canonical(value: Value) -> str:
    """Unlike `==`, this tells 1 from true."""
    return json.dumps(value, sort_keys=True)


def narrowed(edit: Edit, document: Value, outline: Outline) -> Iterator[Edit]:
    """Yield the smallest edits to the same effect: none where there is nothing to do.

    Each stands at a written value, or sets one new entry of a written collection.
    """
    route = edit.route
    if any(isinstance(step, IntoYaml) for step in route):
        raise Obstacle("the field is inside a string")
    written = value_at(document, route)
    if edit.action == "set":
        yield from _setting(route, _as_read(edit.value), document)
    elif written is ABSENT:
        return
    elif edit.action == "quote":
        node = outline.node(route)
        if node and node.text and type(written) is not str:
            yield edit._replace(value=node.text)
    elif not route:
        raise Obstacle("a whole document cannot be removed or renamed")
    elif edit.action == "remove":
        yield edit
    elif type(route[-1]) is int or type(edit.value) is not str:
        raise Obstacle("only a key can be renamed, and only to a string")
    elif edit.value != route[-1]:
        if edit.value in value_at(document, route[:-1]):
            raise Obstacle(f'the key "{edit.value}" is there already')
        yield edit


def intended(document: Value, edits: Iterable[Edit]) -> Value:
    """Return a copy with narrowed edits made. In it, what an alias shared is shared no more."""
    holder = [json.loads(json.dumps(document))]
    places = [(edit, (0, *edit.route)) for edit in edits]
    # Every parent is found first, since one edit may rename or move that of another.
    for edit, parent, step in [(e, value_at(holder, route[:-1]), route[-1]) for e, route in places]:
        if edit.action == "remove":
            parent[step] = ABSENT
        elif edit.action == "rename":
            if edit.value in parent:
                raise Obstacle(f'the key "{edit.value}" is there already')
            parent[edit.value], parent[step] = parent[step], ABSENT
        elif type(parent) is list and step == len(parent):
            parent.append(edit.value)
        else:
            parent[step] = edit.value
    return _without_absent(holder[0])


def _setting(route: Route, value: Value, document: Value) -> Iterator[Edit]:
    written = value_at(document, route)
    if written is ABSENT:
        parent, step = value_at(document, route[:-1]), route[-1]
        if type(parent) is (list if type(step) is int else dict):
            if type(parent) is list and step != len(parent):
                raise Obstacle(f"there is no {field_path(route)}")
            yield Edit("set", route, value)
        elif (parent is ABSENT or parent is None) and (step == 0 or isinstance(step, str)):
            yield from _setting(route[:-1], [value] if step == 0 else {str(step): value}, document)
        else:
            raise Obstacle(f"there is no place for {field_path(route)}")
    elif type(written) is type(value) is dict and written.keys() & value.keys():
        yield from (Edit("remove", (*route, key)) for key in written if key not in value)
        for key, inner in value.items():
            yield from _setting((*route, key), inner, document)
    elif type(written) is type(value) is list and written and value:
        yield from _setting_items(route, written, value, document)
    elif canonical(written) != canonical(value):
        yield Edit("set", route, value)


def _setting_items(
    route: Route, written: list[Value], items: list[Value], document: Value
) -> Iterator[Edit]:
    wanted = [canonical(item) for item in reversed(items)]
    dropped = []
    for index, item in enumerate(written):
        if wanted and wanted[-1] == canonical(item):
            wanted.pop()
        else:
            dropped.append(index)
    if not wanted:  # the new list is the old one, filtered
        yield from (Edit("remove", (*route, index)) for index in reversed(dropped))
        return
    for index, item in enumerate(items):
        if index < len(written):
            yield from _setting((*route, index), item, document)
        else:
            yield Edit("set", (*route, index), item)
    surplus = reversed(range(len(items), len(written)))
    yield from (Edit("remove", (*route, index)) for index in surplus)


def _as_read(value: Value) -> Value:
    """Return a value as it will be read back: 1.0 as 1."""
    try:
        return parse_json(json.dumps(value, allow_nan=False)).value
    except (ValueError, TypeError):
        raise Obstacle("JSON cannot hold the new value") from None


def _without_absent(value: Value) -> Value:
    if type(value) is dict:
        return {key: _without_absent(each) for key, each in value.items() if each is not ABSENT}
    if type(value) is list:
        return [_without_absent(each) for each in value if each is not ABSENT]
    return value
