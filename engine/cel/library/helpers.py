"""Helpers for policies"""

import json
import re
from fnmatch import fnmatchcase

from policycheck.engine.cel.budget import LIMIT, spend
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.library.table import POLICY, function
from policycheck.engine.cel.values import OPTIONAL_NONE, Optional, equals, to_json
from policycheck.engine.model.route import ABSENT, Value

_ENCODER = json.JSONEncoder(separators=(",", ":"), sort_keys=True, ensure_ascii=False)
_FLAG = re.compile(r"--?([^-=][^=]*)(?:=(.*))?", re.DOTALL)

_REMEMBERED_LISTS = 16
_indexes: dict[tuple[int, int, str], tuple[list[Value], dict[str, Value]]] = {}


@function(
    "same(dyn, dyn) -> bool",
    doc="Deep equality in which null, `[]`, `{}` and an empty optional equal an absent field",
    dialects=POLICY,
    steps=5,
)
def _same(a: Value, b: Value) -> bool:
    if type(a) is Optional or type(b) is Optional:
        a, b = _content(a), _content(b)
    if isinstance(a, dict) or isinstance(b, dict):
        a, b = ({} if each is None or each == [] else each for each in (a, b))
        return isinstance(a, dict) and isinstance(b, dict) and not _changed_fields(a, b)
    if isinstance(a, list) or isinstance(b, list):
        a, b = ([] if each is None else each for each in (a, b))
        if not (isinstance(a, list) and isinstance(b, list) and len(a) == len(b)):
            return False
        spend(12 + 4 * len(a))
        return all(map(_same, a, b))
    return equals(a, b)


def _content(value: Value) -> Value:
    if type(value) is not Optional:
        return value
    return None if value is OPTIONAL_NONE else value.value


@function(
    "changedFields(dyn, dyn) -> list<string>",
    doc="The sorted keys of two maps whose values are not the `same`",
    dialects=POLICY,
)
def _changed_fields(new: Value, old: Value) -> list[Value]:
    new, old = (_content(each) or {} for each in (new, old))
    if not (isinstance(new, dict) and isinstance(old, dict)):
        raise CelError("only maps have fields to compare")
    spend(25 + 6 * (len(new) + len(old)))
    changed = (key for key in new.keys() | old.keys() if not _same(new.get(key), old.get(key)))
    return sorted(changed, key=str)


@function("without(dyn, list<string>) -> dyn", doc="A map without these keys", dialects=POLICY)
def _without(entries: Value, keys: list[Value]) -> dict[Value, Value]:
    if not isinstance(entries, dict):
        raise CelError("only a map has keys to leave out")
    dropped = {key for key in keys if isinstance(key, str)}
    return {key: value for key, value in entries.items() if key not in dropped}


@function("merge(dyn, dyn) -> dyn", doc="The entries of two maps; the second wins", dialects=POLICY)
def _merge(one: Value, other: Value) -> dict[Value, Value]:
    if not (isinstance(one, dict) and isinstance(other, dict)):
        raise CelError("only maps can be merged")
    return {**one, **other}


@function(
    "byField(list<A>, string) -> map<string, A>",
    doc="The items of a list by a text field, such as `name`. Asking again costs nothing",
    dialects=POLICY,
    scans=False,
)
def _by_field(items: list[Value], field: str) -> dict[str, Value]:
    key = (id(items), len(items), field)
    if key not in _indexes:
        if len(_indexes) >= _REMEMBERED_LISTS:
            _indexes.clear()
        spend(6 * len(items))
        named = (each for each in reversed(items) if isinstance(each, dict))
        # The list is held too, so that its id is not reused.
        _indexes[key] = items, {each[field]: each for each in named if type(each.get(field)) is str}
    return _indexes[key][1]


@function(
    "parseYaml(string) -> optional<dyn>",
    doc="What the text holds as YAML or JSON; none if it does not parse",
    dialects=POLICY,
)
def _parse_yaml(text: str) -> Optional:
    from policycheck.engine.documents.values import embedded_yaml

    spend(200 + 2 * len(text))
    return OPTIONAL_NONE if (value := embedded_yaml(text)) is ABSENT else Optional(value)


@function("isJson(T) -> bool", each="string bytes", doc="Whether it is JSON", dialects=POLICY)
def _is_json(text: str | bytes) -> bool:
    def refuse(constant: str) -> None:
        raise ValueError(constant)

    try:
        json.loads(
            text if isinstance(text, str) else text.decode(), parse_constant=refuse, parse_int=len
        )
    except (ValueError, RecursionError):
        return False
    return True


@function("toJson(dyn) -> string", doc="Compact JSON, with sorted keys", dialects=POLICY, steps=40)
def _to_json(value: Value) -> str:
    return _ENCODER.encode(value if _charge_if_plain([value]) else to_json(value))


def _charge_if_plain(unseen: list[Value]) -> bool:
    """Tell whether values are JSON as they stand, as those of a manifest are."""
    while unseen:
        spend(4 * len(unseen))
        inner: list[Value] = []
        length = 0
        for each in unseen:
            if type(each) is str:
                length += len(each)
            elif type(each) is dict:
                inner += each.values()
                for key in each:
                    if type(key) is not str:
                        return False
                    length += len(key)
            elif type(each) is list:
                inner += each
            elif type(each) not in (int, bool):
                return False
            if len(inner) > LIMIT:
                break
        spend(20 + (length >> 3))
        unseen = inner
    return True


@function(
    "isBase64(string) -> bool",
    doc="Whether it is padded standard base64; line breaks are skipped",
    dialects=POLICY,
)
def _is_base64(text: str) -> bool:
    text = text.replace("\r", "").replace("\n", "")
    return len(text) % 4 == 0 and re.fullmatch("[A-Za-z0-9+/]*={0,2}", text) is not None


@function("isDuration(string) -> bool", doc="Whether `duration` reads it", dialects=POLICY)
def is_duration(text: str) -> bool:
    from policycheck.engine.cel.library.times import parse_duration

    try:
        parse_duration(text)
    except CelError as error:
        if type(error) is not CelError:
            raise
        return False
    return True


@function(
    "parseFlags(list<string>, list<string>) -> list<map<string, dyn>>",
    doc="Arguments as Go's `flag` reads them, given the boolean flags: `{name, index, value}` for "
    "each, up to `--` or the first that is no flag. `value` is absent if none was given",
    dialects=POLICY,
)
def _parse_flags(arguments: list[Value], booleans: list[Value]) -> list[dict[str, Value]]:
    flags = []
    index = 0
    while index < len(arguments) and (found := _FLAG.fullmatch(str(arguments[index]))):
        spend(20 + len(found[0]) + len(booleans))
        flag: dict[str, Value] = {"name": found[1], "index": index}
        index += 1
        if found[2] is not None:
            flag["value"] = found[2]
        elif found[1] not in booleans and index < len(arguments):
            flag["value"] = arguments[index]
            index += 1
        flags.append(flag)
    return flags


@function(
    "matchesSelector(dyn, dyn) -> bool",
    doc="Whether a label selector (`matchLabels`, `matchExpressions`) takes these labels",
    dialects=POLICY,
)
def matches_selector(selector: Value, labels: Value) -> bool:
    labels = labels or {}
    try:
        wanted, tests = selector.get("matchLabels", {}), selector.get("matchExpressions", ())
        spend(2 * len(wanted) + sum(6 + len(test.get("values", ())) for test in tests))
        return all(labels.get(key) == value for key, value in wanted.items()) and all(
            _meets(test, labels) for test in tests
        )
    except (AttributeError, TypeError):
        raise CelError("a selector's matchLabels, matchExpressions or labels are amiss") from None


def _meets(test: dict[str, Value], labels: dict[str, Value]) -> bool:
    key, values = test.get("key"), test.get("values", ())
    is_in = key in labels and labels[key] in values
    verdicts = {
        "In": is_in,
        "NotIn": not is_in,
        "Exists": key in labels,
        "DoesNotExist": key not in labels,
    }
    return verdicts.get(test.get("operator", ""), False)


@function(
    "cronError(string) -> string",
    doc="What is wrong with a five-field or `@` schedule, or `''`",
    dialects=POLICY,
    steps=100,
)
def _cron_error(schedule: str) -> str:
    from policycheck.engine.cel.schedules import cron_error

    spend(10 * len(schedule))
    return cron_error(schedule, is_duration)


@function("isTimeZone(string) -> bool", doc="Whether it is an IANA zone's name", dialects=POLICY)
def _is_time_zone(name: str) -> bool:
    from policycheck.engine.cel.schedules import time_zones

    return name in time_zones()


@function(
    "parseImage(string) -> map<string, string>",
    doc="The `registry`, `repository`, `tag` and `digest` of an image, as a runtime reads it: "
    "`nginx` is `docker.io`, `library/nginx`, and no tag or digest",
    dialects=POLICY,
)
def _parse_image(image: str) -> dict[str, str]:
    name, _, digest = image.partition("@")
    registry, slash, path = name.partition("/")
    if not slash or not ("." in registry or ":" in registry or registry == "localhost"):
        registry, path = "docker.io", name
    repository, _, tag = path.partition(":")
    if registry in ("docker.io", "index.docker.io"):
        registry, repository = (
            "docker.io",
            repository if "/" in repository else f"library/{repository}",
        )
    return {"registry": registry, "repository": repository, "tag": tag, "digest": digest}


@function(
    "glob(string, string) -> bool",
    doc="Whether the pattern, with `*`, `?` and `[a-z]`, fits the whole text",
    dialects=POLICY,
    steps=10,
)
def _glob(pattern: str, text: str) -> bool:

    spend(len(pattern) * (30 + len(text) // 8))
    return fnmatchcase(text, pattern.replace("[^", "[!"))


@function(
    "inRange(string, string) -> bool",
    doc="Whether a version lies in a range such as `>=1.2.0 <2.0.0`; false if it is no version",
    dialects=POLICY,
    steps=50,
)
def _in_range(version: str, versions: str) -> bool:
    from policycheck.engine.model.versions import in_range

    spend(10 * len(versions))
    try:
        return in_range(version, versions)
    except ValueError as error:
        raise CelError(str(error)) from None


@function(
    "nearest(string, dyn) -> optional<string>",
    doc="The name, of a list or a map's keys, that the word is a near miss of",
    dialects=POLICY,
)
def _nearest(word: str, names: Value) -> Optional:
    from policycheck.engine.model.suggest import nearest

    if not isinstance(names, list | dict):
        raise CelError("the names must be a list or a map")
    spend(len(names) * (10 + len(word)))
    name = nearest(word, (each for each in names if isinstance(each, str)))
    return OPTIONAL_NONE if name is None else Optional(name)
