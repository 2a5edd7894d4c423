"""Type scalars as kubectl does, which is neither YAML 1.1 nor 1.2."""

import binascii
import math
import re

from policycheck.engine.model.route import Value

Words = dict[str, Value]

_NOT_FINITE: Words = {
    **dict.fromkeys((".nan", ".NaN", ".NAN"), math.nan),
    **dict.fromkeys((".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF"), math.inf),
    **dict.fromkeys(("-.inf", "-.Inf", "-.INF"), -math.inf),
}
POLICY_WORDS: Words = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
    **_NOT_FINITE,
}
"""In our own files `y`, `n` and `on` stay text: they are good names for CEL variables."""

KUBECTL_WORDS: Words = {
    **POLICY_WORDS,
    **dict.fromkeys(("y", "Y", "yes", "Yes", "YES", "on", "On", "ON"), True),
    **dict.fromkeys(("n", "N", "no", "No", "NO", "off", "Off", "OFF"), False),
}

NUMBER_STARTS = frozenset("0123456789+-.")
_INTEGER = re.compile(r"[-+]?(?:0[xX][0-9a-fA-F]+|0[bB][01]+|0[oO][0-7]+|(0[0-7]*)|[1-9][0-9]*)")
_FLOAT = re.compile(r"[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?")
_CORE_TAG = "tag:yaml.org,2002:"
_TAG_TYPES = {"int": (int,), "float": (int, float), "bool": (bool,), "null": (type(None),)}


def plain(text: str, words: Words) -> Value:
    """Resolve an unquoted scalar."""
    if text in words:
        return words[text]
    if text[0] not in NUMBER_STARTS:
        return text
    digits = text.replace("_", "")
    if len(digits) < 100 and (integer := _INTEGER.fullmatch(digits)):
        number = int(digits, 8 if integer[1] else 0)
        if -(2**63) <= number < 2**64:
            return number
    if _FLOAT.fullmatch(digits) and math.isfinite(fraction := float(digits)):
        return fraction
    return text


def tagged(text: str, tag: str, words: Words) -> Value:
    """Resolve a scalar with an explicit tag. Raises ValueError if it does not fit."""
    name = tag.removeprefix(_CORE_TAG) if tag.startswith(_CORE_TAG) else ""
    if name == "binary":
        try:
            data = binascii.a2b_base64(re.sub("[\r\n]", "", text), strict_mode=True)
        except ValueError:
            raise ValueError("this !!binary value is not base64") from None
        return data.decode(errors="replace")
    if name not in _TAG_TYPES:
        return text
    value = plain(text, words)
    if type(value) not in _TAG_TYPES[name]:
        raise ValueError(f"this value cannot be read as !!{name}")
    return value


def as_sent(number: float) -> float:
    """Return a number as the server gets it, after its trip through JSON."""
    if type(number) is float:
        if not math.isfinite(number):
            raise ValueError("JSON cannot hold infinity or NaN")
        if not number.is_integer():
            return number
    return int(number) if -(2**63) <= number < 2**63 else float(number)


def key_text(key: Value) -> str:
    """Print a resolved mapping key. Raises ValueError for one that JSON cannot hold."""
    match key:
        case str():
            return key
        case bool():
            return "true" if key else "false"
        case int():
            return str(key)
        case float():
            return _float32_text(key)
    raise ValueError("a key cannot be null" if key is None else "a key cannot be a list or mapping")


def _float32_text(number: float) -> str:
    """Go's shortest `%g` of a float32."""
    if math.isnan(number):
        return ".nan"
    if abs(number) > 3.4028234e38:
        return ".inf" if number > 0 else "-.inf"
    import struct

    packed = struct.pack("f", number)
    spellings = (f"{number:.{digits}e}" for digits in range(17))
    shortest = next(
        text
        for text in spellings
        if abs(float(text)) <= 3.4028235e38 and struct.pack("f", float(text)) == packed
    )
    if -4 <= int(shortest.partition("e")[2]) < 6:
        return repr(float(shortest)).removesuffix(".0")
    return shortest
