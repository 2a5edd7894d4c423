"""URLs, IP addresses and CIDRs"""

import re
from collections.abc import Callable
from typing import NamedTuple

from policycheck.engine.cel.budget import spend
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.library.table import function
from policycheck.engine.cel.values import Opaque
from policycheck.engine.model.route import Value

_BAD_ESCAPE = "%(?![0-9a-fA-F]{2})"


class Url(Opaque):
    __slots__ = ()
    kind = "URL"


class Ip(Opaque):
    """`data` is an address of the `ipaddress` module."""

    __slots__ = ()
    kind = "IP"


class Cidr(Opaque):
    """`data` is an address, with its host bits, and a prefix length."""

    __slots__ = ()
    kind = "CIDR"


class _UrlParts(NamedTuple):
    scheme: str
    user: str
    host: str
    path: str
    rest: str
    query: str


@function("isURL(string) -> bool", doc="Whether it has a scheme, or is a path from `/`", steps=50)
def _is_url(text: str) -> bool:
    from policycheck.engine.cel.formats import is_uri

    spend(len(text))
    return is_uri(text)


@function("url(string) -> URL", doc="Reads what `isURL` takes", steps=100, folds=True)
def _url(text: str) -> Url:
    from urllib.parse import unquote

    address, _, fragment = text.partition("#")
    if not _is_url(text) or re.search(_BAD_ESCAPE, fragment):
        raise CelError("the string is not a URL", "it needs a scheme, or must start with /")
    address, _, query = address.partition("?")
    scheme, path = ("", address) if address[0] in "/*" else address.split(":", 1)
    user = host = opaque = ""
    if path.startswith("//") and (scheme or not path.startswith("///")):
        authority, slash, path = path[2:].partition("/")
        user, _, host = authority.rpartition("@")
        path = slash + path
    elif scheme and not path.startswith("/"):
        opaque, path = path, ""
    return Url(
        _UrlParts(scheme.lower(), user, unquote(host), path, f"{opaque}#{fragment}", query), text
    )


def _host_and_port(url: _UrlParts) -> tuple[str, str]:
    host, colon, port = url.host.rpartition(":")
    if not colon or port.strip("0123456789"):
        host, port = url.host, ""
    return host[1:-1] if host[:1] + host[-1:] == "[]" else host, port


def _escaped_path(url: _UrlParts) -> str:
    from urllib.parse import quote, unquote_to_bytes

    if re.fullmatch(r"[-\w.~!$&'()*+,;=:@\[\]%/]*", url.path, re.ASCII):
        return url.path
    return quote(unquote_to_bytes(url.path.encode(errors="replace")), "$&+,/:;=@")


def _query(url: _UrlParts) -> dict[str, list[str]]:
    from urllib.parse import unquote_plus

    values: dict[str, list[str]] = {}
    for pair in url.query.split("&"):
        spend(15)
        if pair and ";" not in pair and not re.search(_BAD_ESCAPE, pair):
            key, _, value = pair.partition("=")
            values.setdefault(unquote_plus(key), []).append(unquote_plus(value))
    return values


def _url_part(signature: str, doc: str, read: Callable[[_UrlParts], Value]) -> None:
    @function(signature, doc=doc, steps=15)
    def part(url: Url) -> Value:
        spend(len(url.text))
        return read(url.data)


_url_part("URL.getScheme() -> string", "In lower case, or `''`", lambda url: url.scheme)
_url_part("URL.getHost() -> string", "With its port and brackets", lambda url: url.host)
_url_part("URL.getHostname() -> string", "Without them", lambda url: _host_and_port(url)[0])
_url_part("URL.getPort() -> string", "The port, or `''`", lambda url: _host_and_port(url)[1])
_url_part("URL.getEscapedPath() -> string", "The path, with `%` escapes", _escaped_path)
_url_part("URL.getQuery() -> map<string, list<string>>", "Each parameter's values", _query)


def _address(text: str) -> Value:
    """Return the address, or None. A zone or an IPv4 address mapped to IPv6 is refused."""
    import ipaddress

    try:
        address = ipaddress.ip_address(text) if len(text) < 50 and "%" not in text else None
    except ValueError:
        return None
    return None if address and address.version == 6 and int(address) >> 32 == 0xFFFF else address


@function("isIP(string) -> bool", doc="Whether `ip` can read it", steps=80)
def _is_ip(text: str) -> bool:
    return _address(text) is not None


@function(
    "ip(string) -> IP",
    doc="Reads IPv4 or IPv6, without leading zeros, a zone or `::ffff:1.2.3.4`",
    steps=120,
    folds=True,
)
def _ip(text: str) -> Ip:
    address = _address(text)
    if address is None:
        raise CelError("the string is not an IP address")
    return Ip(address, str(address))


@function("ip.isCanonical(string) -> bool", doc="Whether it is as `string` writes it", steps=120)
def _is_canonical(text: str) -> bool:
    return _ip(text).text == text


@function("IP.family() -> int", doc="4 or 6")
def _family(ip: Ip) -> int:
    return int(ip.data.version)


def _address_test(name: str, doc: str, holds: Callable[[Value], bool]) -> None:
    @function(f"IP.{name}() -> bool", doc=doc, steps=15)
    def test(ip: Ip) -> bool:
        return holds(ip.data)


def _is_link_local_multicast(address: Value) -> bool:
    if address.version == 4:
        return int(address) >> 8 == 0xE00000
    return int(address) >> 112 & 0xFF0F == 0xFF02


def _is_global_unicast(address: Value) -> bool:
    is_broadcast = address.version == 4 and int(address) == 0xFFFFFFFF
    is_special = address.is_unspecified or address.is_loopback or address.is_link_local
    return not (is_broadcast or is_special or address.is_multicast)


_address_test("isUnspecified", "`0.0.0.0` or `::`", lambda address: address.is_unspecified)
_address_test("isLoopback", "In `127.0.0.0/8`, or `::1`", lambda address: address.is_loopback)
_address_test("isLinkLocalUnicast", "In `169.254.0.0/16` or `fe80::/10`", lambda a: a.is_link_local)
_address_test("isLinkLocalMulticast", "In `224.0.0.0/24` or `ff02::/16`", _is_link_local_multicast)
_address_test("isGlobalUnicast", "An ordinary address, also a private one", _is_global_unicast)


def _prefix(text: str) -> tuple[Value, int] | None:
    host, _, length = text.partition("/")
    address = _address(host)
    if address is None or not re.fullmatch("0|[1-9][0-9]{0,2}", length):
        return None
    return (address, int(length)) if int(length) <= address.max_prefixlen else None


@function("isCIDR(string) -> bool", doc="Whether `cidr` can read it", steps=90)
def _is_cidr(text: str) -> bool:
    return _prefix(text) is not None


@function(
    "cidr(string) -> CIDR", doc="Reads `10.0.0.0/8`, keeping host bits", steps=130, folds=True
)
def _cidr(text: str) -> Cidr:
    prefix = _prefix(text)
    if prefix is None:
        raise CelError("the string is not a CIDR")
    return Cidr(prefix, f"{prefix[0]}/{prefix[1]}")


@function("CIDR.containsIP(T) -> bool", each="IP string", doc="False across families", steps=130)
def _contains_ip(cidr: Cidr, ip: Ip | str) -> bool:
    return _covers(cidr, (_ip(ip) if isinstance(ip, str) else ip).data)


@function(
    "CIDR.containsCIDR(T) -> bool", each="CIDR string", doc="Whether it covers all of it", steps=140
)
def _contains_cidr(cidr: Cidr, other: Cidr | str) -> bool:
    address, length = (_cidr(other) if isinstance(other, str) else other).data
    return length >= cidr.data[1] and _covers(cidr, address)


def _covers(cidr: Cidr, address: Value) -> bool:
    base, length = cidr.data
    differing = (int(base) ^ int(address)) >> (base.max_prefixlen - length)
    return base.version == address.version and not differing


@function("CIDR.ip() -> IP", doc="The address as written", steps=40)
def _cidr_ip(cidr: Cidr) -> Ip:
    return Ip(cidr.data[0], str(cidr.data[0]))


@function("CIDR.masked() -> CIDR", doc="With the host bits cleared", steps=50)
def _masked(cidr: Cidr) -> Cidr:
    address, length = cidr.data
    host_bits = address.max_prefixlen - length
    base = type(address)(int(address) >> host_bits << host_bits)
    return Cidr((base, length), f"{base}/{length}")


@function("CIDR.prefixLength() -> int", doc="The number after the slash")
def _prefix_length(cidr: Cidr) -> int:
    return int(cidr.data[1])
