"""The string formats that the API server enforces in a CRD. It ignores any other."""

import re
from collections.abc import Callable

_HEX = "[0-9a-fA-F]"
_LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?"
_NAME = "[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?"
_BYTE = r"\s*(0|[1-9]\d?|1\d\d|2[0-4]\d|25[0-5])\s*"
_ATOM = r"[^\x00-\x20\x7f()<>\[\]:;@\\,.\"]+"
_ADDRESS = rf'({_ATOM}(\.{_ATOM})*|"([^"\\]|\\.)+")@({_ATOM}(\.{_ATOM})*|\[[0-9a-fA-F.:]+\])'
_CARDS = (
    r"4\d{12}(\d{3})?|5[1-5]\d{14}|6(011|5\d\d)\d{12}|3[47]\d{13}"
    r"|3(0[0-5]|[68]\d)\d{11}|(2131|1800|35\d{3})\d{11}"
)
_SECOND = 10**9
_GO_UNITS = {"ns": 1, "us": 10**3, "µs": 10**3, "μs": 10**3, "ms": 10**6}
_GO_UNITS |= {"s": _SECOND, "m": 60 * _SECOND, "h": 3600 * _SECOND}
# Abbreviations, the start of the full word, and nanoseconds.
_WORD_UNITS = (
    (("ns",), "nano", 1),
    (("us", "µs"), "micro", 10**3),
    (("ms",), "milli", 10**6),
    (("s",), "sec", _SECOND),
    (("m",), "min", 60 * _SECOND),
    (("h", "hr"), "hour", 3600 * _SECOND),
    (("d",), "day", 24 * 3600 * _SECOND),
    (("w", "wk"), "week", 7 * 24 * 3600 * _SECOND),
)


def _matching(pattern: str) -> Callable[[str], bool]:
    return lambda text: re.fullmatch(pattern, text, re.ASCII) is not None


def _uuid(version: str = _HEX, variant: str = _HEX) -> Callable[[str], bool]:
    return _matching(
        f"{_HEX}{{8}}-?{_HEX}{{4}}-?{version}{_HEX}{{3}}-?{variant}{_HEX}{{3}}-?{_HEX}{{12}}"
    )


is_label_value = _matching(f"({_NAME})?")
is_label = _matching(f"(?=.{{1,63}}$){_LABEL}")


def is_qualified_name(text: str) -> bool:
    prefix, slash, name = text.rpartition("/")
    if slash and (len(prefix) > 253 or not re.fullmatch(rf"{_LABEL}(\.{_LABEL})*", prefix)):
        return False
    return re.fullmatch(_NAME, name) is not None


def find_format(name: str) -> Callable[[str], bool] | None:
    return FORMATS.get(name) or FORMATS.get(name.replace("-", ""))


def is_base64(text: str) -> bool:
    return len(text) % 4 == 0 and re.fullmatch("[A-Za-z0-9+/]+={0,2}", text) is not None


def is_date(text: str) -> bool:
    from datetime import date

    if not re.fullmatch(r"\d{4}-\d\d-\d\d", text, re.ASCII):
        return False
    year, month, day = map(int, text.split("-"))
    try:
        date(year or 2000, month, day)  # Go has a year 0, which is a leap year
    except ValueError:
        return False
    return True


def is_date_time(text: str) -> bool:
    day, time, *_ = f"{text.lower()}t".split("t")
    clock = r"([01]\d|2[0-3]):[0-5]\d:[0-5]\d(.\d+)?(z|[+-]\d\d:\d\d)"
    return is_date(day) and re.fullmatch(clock, time, re.ASCII) is not None


def duration_nanoseconds(text: str) -> int | None:
    """Read a duration as Go writes it (`1h30m`), or else any numbers with units (`2 weeks`)."""
    from decimal import Decimal

    part = rf"([0-9]{{1,30}}(?:\.[0-9]*)?|\.[0-9]+)({'|'.join(sorted(_GO_UNITS, key=len)[::-1])})"
    if re.fullmatch(f"[-+]?(0|({part})+)", text):
        total = sum(Decimal(number) * _GO_UNITS[unit] for number, unit in re.findall(part, text))
        return -int(total) if text.startswith("-") else int(total)
    amounts = [
        int(number) * size
        for number, word in re.findall(r"([0-9]{1,18})\s*([a-zµ]+)", text.lower())
        for abbreviations, start, size in _WORD_UNITS
        if word in abbreviations or word.startswith(start)
    ]
    return sum(amounts) if amounts else None


def is_uri(text: str) -> bool:
    """Tell whether Go's `url.ParseRequestURI` takes the text."""
    if text == "*":
        return True
    parts = re.fullmatch(r"([A-Za-z][A-Za-z0-9+.-]*:)?([^?]*)(\?.*)?", text)
    if parts is None or re.search(r"[\x00-\x1f\x7f]", text):
        return False
    scheme, rest, _ = parts.groups()
    if not rest.startswith("/"):
        return scheme is not None
    if scheme and rest.startswith("//"):
        user, _, host = rest[2:].partition("/")[0].rpartition("@")
        name = r"([-\w.~!$&'()*+,;=:\]<>\"]|[^\x00-\x7f]|%[89a-fA-F]|%25)*"
        if not re.fullmatch(r"[-\w.:~!$&'()*+,;=%@]*", user, re.ASCII):
            return False
        if not re.fullmatch(rf"\[?{name}", host) or (host[:1] == "[" and "]" not in host):
            return False
        if not re.fullmatch("[^:]*|.*:[0-9]*", host.rpartition("]")[2]):
            return False
    return re.search(f"%(?!{_HEX}{{2}})", rest) is None


def _is_hostname(text: str) -> bool:
    from unicodedata import category

    if len(text.encode()) > 255 or any(len(part.encode()) > 63 for part in text.split(".")):
        return False
    # Any letter may stand where "a" may, and any symbol where a digit may.
    shape = "".join({"L": "a", "S": "0"}.get(category(sign)[0], sign) for sign in text)
    return re.fullmatch(r"[a0-9](-?[a0-9]*)|((?![-.])[-a0-9]+(?<!-)\.)+aa+", shape) is not None


def _address_bits(text: str) -> int | None:
    """Return the size of an IP address, in which numbers may have leading zeros."""
    import ipaddress

    if "%" in text:
        return None
    try:
        return ipaddress.ip_address(re.sub("(?<![^.:])0+(?=[^.:])", "", text)).max_prefixlen
    except ValueError:
        return None


def _is_ipv6(text: str) -> bool:
    return ":" in text and not re.search(f"{_HEX}{{5}}", text) and _address_bits(text) is not None


def _is_cidr(text: str) -> bool:
    address, _, length = text.partition("/")
    bits = _address_bits(address)
    return bits is not None and bool(re.fullmatch("[0-9]{1,9}", length)) and int(length) <= bits


def _is_mac(text: str) -> bool:
    for separator, width in ((":", 2), ("-", 2), (".", 4)):
        groups = text.split(separator)
        if all(re.fullmatch(f"{_HEX}{{{width}}}", group) for group in groups):
            return len(groups) * width // 2 in (6, 8, 20)
    return False


def _is_isbn10(text: str) -> bool:
    signs = re.sub(r"[\s-]", "", text)
    if not re.fullmatch("[0-9]{9}[0-9X]", signs):
        return False
    return sum(place * "0123456789X".index(sign) for place, sign in enumerate(signs, 1)) % 11 == 0


def _is_isbn13(text: str) -> bool:
    digits = re.sub(r"[\s-]", "", text)
    if not re.fullmatch("[0-9]{13}", digits):
        return False
    return (sum(map(int, digits[::2])) + 3 * sum(map(int, digits[1::2]))) % 10 == 0


def _is_credit_card(text: str) -> bool:
    digits = re.sub("[^0-9]", "", text)
    if not re.fullmatch(_CARDS, digits):
        return False
    doubled = sum(sum(divmod(2 * int(digit), 10)) for digit in digits[-2::-2])
    return (sum(map(int, digits[::-2])) + doubled) % 10 == 0


FORMATS: dict[str, Callable[[str], bool]] = {
    "bsonobjectid": _matching(f"{_HEX}{{24}}"),
    "byte": is_base64,
    "cidr": _is_cidr,
    "creditcard": _is_credit_card,
    "date": is_date,
    "date-time": is_date_time,
    "datetime": is_date_time,
    "duration": lambda text: duration_nanoseconds(text) is not None,
    "email": _matching(rf"[ \t]*({_ADDRESS}([ \t]*\(.*\))?|[^<>@]*<{_ADDRESS}>)[ \t]*"),
    "hexcolor": _matching(f"#?({_HEX}{{3}}|{_HEX}{{6}})"),
    "hostname": _is_hostname,
    "ipv4": lambda text: "." in text and _address_bits(text) is not None,
    "ipv6": _is_ipv6,
    "isbn": lambda text: _is_isbn10(text) or _is_isbn13(text),
    "isbn10": _is_isbn10,
    "isbn13": _is_isbn13,
    "mac": _is_mac,
    "password": lambda text: True,
    "rgbcolor": _matching(rf"rgb\({_BYTE},{_BYTE},{_BYTE}\)"),
    "ssn": _matching(r"\d{3}[- ]\d{2}[- ]\d{4}"),
    "uri": is_uri,
    "uuid": _uuid(),
    "uuid3": _uuid("3"),
    "uuid4": _uuid("4", "[89abAB]"),
    "uuid5": _uuid("5", "[89abAB]"),
}
