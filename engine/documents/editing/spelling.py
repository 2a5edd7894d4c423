"""Write new values as YAML or JSON, so that every parser reads them alike."""

import json
import re

from policycheck.engine.documents.scalars import KUBECTL_WORDS
from policycheck.engine.model.route import Value

# Words, and quantities such as 500m. Whatever else starts with a digit may be a number or a date.
_PLAIN = re.compile(r"[A-Za-z_/][\w./@+=-]*(?:[: ][\w./@+=-]+)*|[1-9]\d*(?:[KMGTP]i|[kmsMGTh])")
_NEEDS_ESCAPE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
JSON = "json"


def inline(value: Value, style: str = "", in_flow: bool = False) -> str:
    """Spell a value on one line. `style` is the quote that a string should keep, or JSON."""
    inner = JSON if style == JSON else ""
    if type(value) is dict:
        pairs = (f"{inline(k, inner, True)}: {inline(v, inner, True)}" for k, v in value.items())
        return f"{{{', '.join(pairs)}}}"
    if type(value) is list:
        return f"[{', '.join(inline(item, inner, True) for item in value)}]"
    if type(value) is str:
        if style == "'" and not _NEEDS_ESCAPE.search(value):
            return "'{}'".format(value.replace("'", "''"))
        is_plain = _PLAIN.fullmatch(value) and value not in KUBECTL_WORDS
        if style not in ('"', JSON) and is_plain and not (in_flow and ":" in value):
            return value
    text = json.dumps(value, ensure_ascii=False)
    return _NEEDS_ESCAPE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def block(value: Value) -> list[str]:
    """Spell a value as lines, none of them indented more than it has to be."""
    if not (value and type(value) in (dict, list)):
        return [inline(value)]
    lines: list[str] = []
    if type(value) is list:
        for item in value:
            first, *rest = block(item)
            lines += (f"- {first}", *(f"  {line}" for line in rest))
        return lines
    for key, inner in value.items():
        if inner and type(inner) in (dict, list):
            lines += (f"{inline(key)}:", *(f"  {line}" for line in block(inner)))
        else:
            lines.append(f"{inline(key)}: {inline(inner)}")
    return lines
