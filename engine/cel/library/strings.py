"""Strings"""

from policycheck.engine.cel.budget import spend
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.library.table import POLICY, function
from policycheck.engine.model.route import Value

_SPACES = "\t\n\v\f\r \x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(
    map(chr, range(0x2000, 0x200B))
)
_QUOTED = str.maketrans(
    dict(zip('\a\b\f\n\r\t\v\\"', map("\\".__add__, 'abfnrtv\\"'), strict=True))
)


@function("string.contains(string) -> bool", doc="Whether the text occurs in the string")
def _contains(text: str, part: str) -> bool:
    return part in text


@function("string.startsWith(string) -> bool", doc="Whether the string starts with the text")
def _starts_with(text: str, part: str) -> bool:
    return text.startswith(part)


@function("string.endsWith(string) -> bool", doc="Whether the string ends with the text")
def _ends_with(text: str, part: str) -> bool:
    return text.endswith(part)


def _position(text: str, index: int) -> int:
    if not 0 <= index <= len(text):
        raise CelError(f"index {index} is out of range for a string of {len(text)}")
    return index


@function("string.charAt(int) -> string", doc="One character; `''` just past the end", scans=False)
def _char_at(text: str, index: int) -> str:
    return text[_position(text, index) : index + 1]


@function(
    "string.indexOf(string) -> int",
    "string.indexOf(string, int) -> int",
    doc="Where the text first occurs, from an index on, or -1",
)
def _index_of(text: str, part: str, start: int = 0) -> int:
    if not part:
        return start
    return text.find(part, _position(text, min(start, len(text))))


@function(
    "string.lastIndexOf(string) -> int",
    "string.lastIndexOf(string, int) -> int",
    doc="Where the text last occurs, up to an index, or -1",
)
def _last_index_of(text: str, part: str, last: int | None = None) -> int:
    spend(len(text) * len(part) >> 7)  # searching backwards is quadratic at worst
    if last is None:
        return text.rfind(part)
    if not part:
        return last
    return text.rfind(part, 0, _position(text, last) + len(part)) if last < len(text) else -1


@function("string.lowerAscii() -> string", doc="Lowers A to Z only")
def _lower_ascii(text: str) -> str:
    return text.encode(errors="surrogatepass").lower().decode(errors="surrogatepass")


@function("string.upperAscii() -> string", doc="Raises a to z only")
def _upper_ascii(text: str) -> str:
    return text.encode(errors="surrogatepass").upper().decode(errors="surrogatepass")


@function(
    "string.replace(string, string) -> string",
    "string.replace(string, string, int) -> string",
    doc="Replaces every occurrence, or the first few",
    steps=4,
)
def _replace(text: str, old: str, new: str, limit: int = -1) -> str:
    count = text.count(old) if limit < 0 else min(text.count(old), limit)
    spend(count * (len(new) + 2) >> 3)
    return text.replace(old, new, count)


@function(
    "string.split(string) -> list<string>",
    "string.split(string, int) -> list<string>",
    doc="The pieces between separators, up to a number of pieces",
    steps=4,
)
def _split(text: str, separator: str, limit: int = -1) -> list[str]:
    count = text.count(separator) + 1 if separator else len(text)
    if limit >= 0:
        count = min(count, limit)
    spend(2 * count)
    if count == 0:
        return []
    return (
        text.split(separator, count - 1) if separator else [*text[: count - 1], text[count - 1 :]]
    )


@function(
    "string.substring(int) -> string",
    "string.substring(int, int) -> string",
    doc="From an index, up to but not including another",
)
def _substring(text: str, start: int, end: int | None = None) -> str:
    if end is not None and start > _position(text, end):
        raise CelError(f"the start, {start}, is after the end, {end}")
    return text[_position(text, start) : end]


@function("string.trim() -> string", doc="Without white space at either end")
def _trim(text: str) -> str:
    return text.strip(_SPACES)


@function(
    "list<string>.join() -> string",
    "list<string>.join(string) -> string",
    doc="The items, with a separator between them",
    steps=4,
)
def _join(items: list[Value], separator: str = "") -> str:
    if not all(isinstance(item, str) for item in items):
        raise CelError("only strings can be joined", "convert them: .map(x, string(x))")
    spend((sum(map(len, items)) + len(separator) * len(items)) >> 3)
    return separator.join(items)


@function("strings.quote(string) -> string", doc="The string in double quotes, with escapes")
def _quote(text: str) -> str:
    spend(len(text) >> 1)
    return f'"{text.translate(_QUOTED)}"'


@function("string.reverse() -> string", doc="The characters, last first", dialects=POLICY)
def _reverse(text: str) -> str:
    return text[::-1]


@function("base64.encode(bytes) -> string", doc="Standard base64, padded", dialects=POLICY)
def _encode(data: bytes) -> str:
    import base64

    return base64.b64encode(data).decode()


@function("base64.decode(string) -> bytes", doc="Padding is optional", dialects=POLICY, steps=10)
def _decode(text: str) -> bytes:
    import base64

    text = text.replace("\r", "").replace("\n", "")
    padded = text if "=" in text else text + "=" * (-len(text) % 4)
    try:
        return base64.b64decode(padded, validate=True)
    except ValueError:
        raise CelError("the string is not base64") from None
