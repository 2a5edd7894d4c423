"""Know a Secret when there is one, and keep its values out of messages."""

import binascii
import contextlib
import json
import re
from collections.abc import Iterable, Iterator

from policycheck.engine.documents.values import embedded_yaml
from policycheck.engine.model.route import Route, Value
from policycheck.engine.model.traits import trait

MASK = "***"
VALUE_FIELDS = ("data", "stringData")

# Loose enough for a file that does not parse, and for an anchor or a tag before the kind.
# Each starts with plain text, which is what makes a search fast.
_SIGNS = (
    re.compile(r"Secret(?:List)?\b(?<!\wSecret)"),
    re.compile(r"ind(?<=[kK]ind)\W+(?i:secret)\b"),
    re.compile(r"ecretGenerator"),
)
_SECRET_KIND = re.compile(r"""(?i)kind\W+secret\b""")
_VALUE_FIELD = re.compile(r"""(?:\b|\\n)(?:data|stringData)[\\"']*\s*:""")
_PUBLIC_FIELDS = ("apiVersion", "kind", "type", "immutable")
_PUBLIC_METADATA = ("name", "generateName", "namespace", "labels", "annotations")
_OTHER_METADATA = ("ownerReferences", "finalizers", "managedFields", "generation", "uid")
_PUBLIC_OF_GENERATOR = (
    *("apiVersion", "kind", "metadata", "name", "namespace", "type", "behavior", "options"),
    *("files", "envs", "env"),
)
_GLUED_TO_KEY = re.compile(r"[\w.-]+[:=]\s*(.+)", re.DOTALL)
_INNER_VALUES = re.compile(r"""[:=][ \t]*["']?([^\s"',;&@:=]{4,})""")
_QUOTED_IN_ERROR = re.compile(
    r"(?<=anchor &)\S+|(?<=cannot start with ).+"  # ours
    r"|(?<=anchor ')[^']+|(?<=invalid map key: ).+|(?<=cannot unmarshal !!str `)[^`]+"  # Go's
)
_GO_BYTES = re.compile(r"\[(?:\d{1,3} ){3,}\d{1,3}\]|\[\]byte\{[^}]*\}")
_PIECE = 12
"""So many characters in a row are never there by chance."""


def may_hold_secret(text: str) -> bool:
    return "stringData" in text or any(sign.search(text) for sign in _SIGNS)


def spells_secret(text: str) -> bool:
    """Whether a string holds a Secret's manifest, as the last applied configuration does."""
    return bool(_SECRET_KIND.search(text) and _VALUE_FIELD.search(text))


def is_secret_kind(kind: str) -> bool:
    return any(kind.lower() == each.lower() for each in trait("secretKinds"))


def is_secret(value: Value) -> bool:
    return type(value) is dict and (is_secret_kind(str(value.get("kind"))) or "stringData" in value)


def secrets_in(value: Value, route: Route = ()) -> Iterator[tuple[Route, Value]]:
    """Yield the Secrets at any depth, and the strings that spell one."""
    if type(value) is str and spells_secret(value):
        yield route, value
    elif is_secret(value) and (not route or value.keys() & {"metadata", "items", *VALUE_FIELDS}):
        yield route, value  # any other only refers to a Secret
    elif type(value) in (dict, list):
        generators = trait("secretGenerators")
        is_generator = _kind_of(value) in generators["kinds"] or (
            bool(route) and route[0] in generators["keys"]
        )
        for step, inner in value.items() if type(value) is dict else enumerate(value):
            if is_generator and type(step) is str and step not in _PUBLIC_OF_GENERATOR:
                yield (*route, step), [inner]
            else:
                yield from secrets_in(inner, (*route, step))


def _kind_of(value: Value) -> Value:
    return value.get("kind") if type(value) is dict else None


def public_routes(secret: Value) -> list[Route]:
    """Values that are indented wrongly are secret too, so only known fields are not."""
    if type(secret) is not dict:
        return []
    metadata = secret["metadata"] if type(secret.get("metadata")) is dict else {}
    routes: list[Route] = [(key,) for key in _PUBLIC_FIELDS if key in secret]
    for key in metadata.keys() & {*_PUBLIC_METADATA, *_OTHER_METADATA}:
        if type(entries := metadata[key]) is dict:
            routes += (("metadata", key, k) for k, v in entries.items() if not any(secrets_in(v)))
        else:
            routes.append(("metadata", key))
    return routes


def is_encrypted(text: str) -> bool:
    return text.startswith("ENC[")


def hidden_texts(*values: Value) -> set[str]:
    """Return every spelling of the values of the Secrets in `values`."""
    found = (each for value in values for _, each in secrets_in(value))
    return spellings_of(text for secret in found for text in _values_of(secret))


def spellings_of(values: Iterable[str]) -> set[str]:
    texts = set(values)
    for text in list(texts):
        with contextlib.suppress(ValueError):
            texts.add(binascii.a2b_base64("".join(text.split()), strict_mode=True).decode())
    for text in list(texts):
        texts.add(binascii.b2a_base64(text.encode(errors="replace"), newline=False).decode())
        # A rule may pick a setting out of a value that holds a whole file, or a URL.
        texts.update(text.splitlines(), _INNER_VALUES.findall(text))
        if type(settings := embedded_yaml(text)) in (dict, list):
            texts.update(each for each in _scalars_in(settings) if len(each) >= 4)
    escaped = (json.dumps(t, ensure_ascii=ascii)[1:-1] for t in texts for ascii in (True, False))
    return {text.strip() for text in (*texts, *escaped)} - {""}


def masked(text: str, hidden: Iterable[str]) -> str:
    """Hide the values, and the pieces of them that are left where a message cuts one short."""
    values = list(hidden)
    long_ones = "\0".join(each for each in values if len(each) >= _PIECE)
    starts = range(len(text) - _PIECE + 1) if long_ones else ()
    spans = [(at, at + _PIECE) for at in starts if text[at : at + _PIECE] in long_ones]
    for secret in values:
        if len(secret) < _PIECE and secret in text:
            # A value as short as "a" or "1" is hidden as a word, not inside other words.
            edges = (r"(?<![\w.\[/-])", r"(?![\w\]/-])") if len(secret) < 6 else ("", "")
            spans += (found.span() for found in re.finditer(re.escape(secret).join(edges), text))
    pieces, shown_from = list[str](), 0
    for start, end in sorted(spans):
        if start > shown_from or not pieces:
            pieces += (text[shown_from:start], MASK)
        shown_from = max(shown_from, end)
    return "".join([*pieces, text[shown_from:]])


def masked_key(key: str) -> str:
    """`{password:x}` has no value, only a key that holds one."""
    glued = _GLUED_TO_KEY.fullmatch(key)
    return key[: glued.start(1)] + MASK if glued else key


def without_quotations(complaint: str) -> str:
    """A password that starts with `*` is read as an alias, which a parser would name."""
    return _QUOTED_IN_ERROR.sub(MASK, complaint)


def safe_complaint(complaint: str, hidden: Iterable[str]) -> str:
    """Mask what a program said. Go prints bytes as a list of numbers."""
    return masked(without_quotations(_GO_BYTES.sub(MASK, complaint)), hidden)


def _values_of(secret: Value) -> Iterator[str]:
    if type(secret) is str:
        inner = [each for _, each in secrets_in(embedded_yaml(secret)) if each != secret]
        yield from (text for each in inner for text in _values_of(each)) if inner else [secret]
    elif type(secret) is list:  # of a generator: KEY=VALUE, or a slip that may be the value
        yield from (text.partition("=")[2] or text for text in _scalars_in(secret))
    elif type(secret.get("items")) is list:
        items = (each for each in secret["items"] if type(each) is dict)
        yield from (text for each in items for text in _values_of(each))
    else:
        yield from _scalars_in(secret, set(public_routes(secret)))


def _scalars_in(value: Value, public: Iterable[Route] = (), route: Route = ()) -> Iterator[str]:
    if route in public:
        return
    if type(value) in (dict, list):
        for step, inner in value.items() if type(value) is dict else enumerate(value):
            if inner is None and (glued := _GLUED_TO_KEY.fullmatch(str(step))):
                yield glued[1]
            yield from _scalars_in(inner, public, (*route, step))
    elif type(value) is str and route[:1] == ("metadata",) and spells_secret(value):
        yield from _values_of(value)
    elif type(value) in (str, int, float):
        yield str(value)
