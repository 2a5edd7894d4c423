"""Named formats"""

import re
from collections.abc import Callable
from functools import lru_cache

from policycheck.engine.cel.budget import spend
from policycheck.engine.cel.library.table import function
from policycheck.engine.cel.values import LONG_TEXT, OPTIONAL_NONE, Opaque, Optional

_Validator = Callable[[str], list[str]]

_LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?"
_NAME = "([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]"
_ENDS = "must start and end with an alphanumeric character"


class Format(Opaque):
    __slots__ = ()
    kind = "Format"


def _syntax(limit: int, pattern: str, rule: str, *examples: str) -> _Validator:
    """Make a validator that words its faults as k8s.io/apimachinery does."""
    shown = " or ".join(f"'{example}', " for example in examples)
    message = f"{rule} (e.g. {shown}regex used for validation is '{pattern}')"

    def faults(text: str) -> list[str]:
        found = [] if re.fullmatch(pattern, text) else [message]
        if len(text.encode(errors="replace")) > limit:
            found.insert(0, f"must be no more than {limit} characters")
        return found

    return faults


_subdomain = _syntax(
    253,
    rf"{_LABEL}(\.{_LABEL})*",
    "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, "
    f"'-' or '.', and {_ENDS}",
    "example.com",
)
_dotless_label = _syntax(
    63,
    _LABEL,
    "a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', "
    f"and {_ENDS}",
    "my-name",
    "123-abc",
)
_dns1035_label = _syntax(
    63,
    "[a-z]([-a-z0-9]*[a-z0-9])?",
    "a DNS-1035 label must consist of lower case alphanumeric characters or '-', "
    "start with an alphabetic character, and end with an alphanumeric character",
    "my-name",
    "abc-123",
)
_label_value = _syntax(
    63,
    f"({_NAME})?",
    "a valid label must be an empty string or consist of alphanumeric characters, "
    f"'-', '_' or '.', and {_ENDS}",
    "MyValue",
    "my_value",
    "12345",
)
_name_part = _syntax(
    63,
    _NAME,
    f"must consist of alphanumeric characters, '-', '_' or '.', and {_ENDS}",
    "MyName",
    "my.name",
    "123-abc",
)


def _label(text: str) -> list[str]:
    faults = _dotless_label(text)
    if "." in text and re.fullmatch(rf"{_LABEL}(\.{_LABEL})*", text):
        faults[-1] = "must not contain dots"
    return faults


def _qualified_name(text: str) -> list[str]:
    prefix, slash, name = text.rpartition("/")
    if "/" in prefix:
        tail = "with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')"
        return [f"a qualified name {_name_part('')[0]} {tail}"]
    of_prefix = [] if not slash else _subdomain(prefix) if prefix else ["must be non-empty"]
    of_name = ([] if name else ["must be non-empty"]) + _name_part(name)
    return [f"prefix part {x}" for x in of_prefix] + [f"name part {x}" for x in of_name]


def _prefix(validate: _Validator) -> _Validator:
    """Allow a final dash. The server replaces it, and the character before it, by a letter."""
    return lambda text: validate(text[:-2] + "a" if len(text) > 1 and text[-1] == "-" else text)


def _schema_format(name: str, message: str) -> _Validator:
    def faults(text: str) -> list[str]:
        from policycheck.engine.cel.formats import FORMATS

        return [] if FORMATS[name](text) else [message]

    return faults


_VALIDATORS: dict[str, _Validator] = {
    "dns1123Label": _label,
    "dns1123Subdomain": _subdomain,
    "dns1035Label": _dns1035_label,
    "dns1123LabelPrefix": _prefix(_label),
    "dns1123SubdomainPrefix": _prefix(_subdomain),
    "dns1035LabelPrefix": _prefix(_dns1035_label),
    "qualifiedName": _qualified_name,
    "labelValue": _label_value,
    "uri": _schema_format("uri", "invalid URI"),
    "uuid": _schema_format("uuid", "does not match the UUID format"),
    "byte": _schema_format("byte", "invalid base64"),
    "date": _schema_format("date", "invalid date"),
    "datetime": _schema_format("datetime", "invalid datetime"),
}
_DOCS = {
    "dns1123Label": "Up to 63 of `a-z`, `0-9` and inner `-`",
    "dns1123Subdomain": "Up to 253 characters of such labels, joined by dots",
    "dns1035Label": "A label that starts with a letter",
    "qualifiedName": "The key of a label or annotation",
    "labelValue": "The value of a label",
    "uri": "What `isURL` takes",
    "uuid": "A UUID, with or without dashes",
    "byte": "Padded base64",
    "date": "`2026-01-31`",
    "datetime": "RFC 3339",
}


def _named_format(name: str) -> None:
    doc = _DOCS.get(name) or f"A `{name.removesuffix('Prefix')}` that may end in `-`"

    @function(f"format.{name}() -> Format", doc=doc, folds=True)
    def named() -> Format:
        return Format(name, name)


for _name in _VALIDATORS:
    _named_format(_name)


@function("format.named(string) -> optional<Format>", doc="One of the above", folds=True)
def _named(name: str) -> Optional:
    return Optional(Format(name, name)) if name in _VALIDATORS else OPTIONAL_NONE


@function(
    "Format.validate(string) -> optional<list<string>>",
    doc="What is wrong with the string; none if it is valid",
    steps=20,
    scans=False,
)
def _validate(named: Format, text: str) -> Optional:
    spend(len(text))
    return _remembered(named.text, text) if len(text) <= LONG_TEXT else _faults(named.text, text)


def _faults(name: str, text: str) -> Optional:
    faults = _VALIDATORS[name](text)
    return Optional(faults) if faults else OPTIONAL_NONE


_remembered = lru_cache(maxsize=8192)(_faults)
