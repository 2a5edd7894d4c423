"""The one locator: give a finding its file, line and excerpt, through any builds."""

import json
from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from policycheck.engine.documents import secrets
from policycheck.engine.documents.index import is_object, metadata_text
from policycheck.engine.documents.items import narrowed
from policycheck.engine.documents.origins import Place, edited_at, map_of
from policycheck.engine.documents.secret_lines import secret_lines
from policycheck.engine.documents.source import Source, Span
from policycheck.engine.documents.splitting import Document, Manifest
from policycheck.engine.model.findings import Finding
from policycheck.engine.model.report import Repair, Resource, Violation
from policycheck.engine.model.route import ABSENT, Route, Value, field_path, shortened, value_at

if TYPE_CHECKING:
    from policycheck.engine.documents.outline import Outline
_LONGEST_OLD_VALUE = 60
_LONGEST_EXCERPT = 2000
_SHORTEST_SECRET = 5
"""In a message about another object, a shorter value such as `true` is there by chance."""
_IN_THE_INPUT = "a build changes or makes this value; edit what it is made from"


class Location(NamedTuple):
    document: Document
    span: Span
    """From the start of the source."""

    def __str__(self) -> str:
        source = self.document.source
        return "{}:{}:{}".format(source.name, *source.position(self.span.start))

    @property
    def line(self) -> int:
        return self.document.source.position(self.span.start).line


@lru_cache(maxsize=4)
def outline_of(document: Document) -> "Outline":
    return document.outline()


def span_in(manifest: Manifest, route: Route, at_key: bool = False, at: int | None = None) -> Span:
    """Return the stretch of the manifest's own source to underline for one of its values."""
    document, start = narrowed(manifest)
    span = outline_of(document).span((*start, *route), at_key=at_key, offset=at)
    return span.moved(document.start)


def location_of(manifest: Manifest, route: Route = ()) -> Location:
    """Return where a person would edit a value."""
    place = edited_at(manifest, route)
    return Location(place.manifest.document, place.span or span_in(place.manifest, place.route))


def hidden_from(
    manifest: Manifest, old: Manifest | None = None, others: Collection[str] = ()
) -> set[str]:
    """Return what no message about the manifest may show. `others` are other Secrets' values."""
    suspects = [each.value for each in (manifest, old) if each and _is_suspect(each.document)]
    written = json.dumps(manifest.value, ensure_ascii=False) if others else ""
    foreign = {each for each in others if len(each) >= _SHORTEST_SECRET and each not in written}
    maps = filter(None, (map_of(each) for each in (manifest, old) if each))
    of_builds = {text for each in maps for text in each.secrets if len(text) >= _SHORTEST_SECRET}
    return secrets.hidden_texts(*suspects) | foreign | of_builds


def locate(
    finding: Finding, manifest: Manifest, was: str | None = None, hidden: set[str] | None = None
) -> Violation:
    """`hidden` is what `hidden_from` gives."""
    source, source_map = manifest.document.source, map_of(manifest)
    place = edited_at(manifest, finding.place)
    offset = finding.offset if place.is_copy else None
    span = place.span or span_in(place.manifest, place.route, finding.at_key, offset)
    is_secret = secrets.is_secret(manifest.value)
    if not (place.is_traced or is_secret):
        finding = _with_rendered_line(finding, manifest)
    repair = _repair_at(place, finding, manifest)
    excerpt = None if is_secret else excerpt_at(place.manifest.document, span.start)
    hidden = hidden_from(manifest) if hidden is None else hidden
    if finding.route and value_at(manifest.value, finding.place) is ABSENT and not is_secret:
        # The name of a missing field is the rule's word, even if some Secret has it as a value.
        hidden = hidden - {step for step in finding.route[-1:] if type(step) is str}
    if hidden:
        finding = without_secrets(finding, hidden)
        if not source_map or is_secret or secrets.masked(was or "", hidden) != was:
            was = None
        if source_map and excerpt and secrets.masked(excerpt, hidden) != excerpt:
            excerpt = None
    # One slip in a base is one violation, whatever each overlay calls the object.
    written = source_map and source_map.written_as(manifest)
    resource = resource_of((written or manifest).value)
    return replace(
        violation_at(finding, place.manifest.document.source, span, resource),
        targets=(source.destination.target,) if source.destination.target else (),
        excerpt=excerpt,
        was=was,
        repair=repair,
    )


def locate_without_words(finding: Finding, manifest: Manifest) -> Violation:
    message = "the message is left out, as it may show a secret value"
    silent = without_secrets(finding._replace(message=message, help=None), ())
    return replace(locate(silent, manifest, None, set()), help=None)


def locate_in_text(finding: Finding, document: Document, span: Span) -> Violation:
    """`span` counts from the start of the document, which need not parse."""
    span = span.moved(document.start)
    if _is_suspect(document):
        finding = without_secrets(finding, ())
    violation = violation_at(finding, document.source, span, None)
    return replace(violation, excerpt=excerpt_at(document, span.start))


def _with_rendered_line(finding: Finding, manifest: Manifest) -> Finding:
    line = excerpt_at(manifest.document, span_in(manifest, finding.place, finding.at_key).start)
    quoted = line and f"It is rendered as: {line.strip()}"
    return finding._replace(help="\n".join(filter(None, (finding.help, quoted))) or None)


def _repair_at(place: Place, finding: Finding, manifest: Manifest) -> Repair | None:
    """Through a build, only an edit of the very value that was copied is certain."""
    if not finding.edits:
        return None
    start, above = place.manifest.document.start, place.manifest.route
    if place.manifest is manifest:
        return Repair(start, tuple(e._replace(route=(*above, *e.route)) for e in finding.edits))
    if place.is_copy and all(each.route == finding.place for each in finding.edits):
        route = (*above, *place.route)
        return Repair(start, tuple(each._replace(route=route) for each in finding.edits))
    return Repair(start, finding.edits, _IN_THE_INPUT)


@lru_cache(maxsize=4)
def _is_suspect(document: Document) -> bool:
    return secrets.may_hold_secret(document.text)


def without_secrets(finding: Finding, hidden: Collection[str]) -> Finding:
    message, route = finding.message, finding.route
    if route and isinstance(key := route[-1], str) and (shown := secrets.masked_key(key)) != key:
        message, route = message.replace(key, shown), (*route[:-1], type(key)(shown))
    help = finding.help and secrets.masked(finding.help, hidden)
    return finding._replace(message=secrets.masked(message, hidden), help=help, route=route)


def violation_at(
    finding: Finding, source: Source, span: Span, resource: Resource | None
) -> Violation:
    start, end = source.position(span.start), source.position(max(span.end, span.start))
    return Violation(
        rule=finding.rule,
        severity=finding.severity,
        message=finding.message,
        help=finding.help,
        file=source.name,
        line=start.line,
        column=start.column,
        end_line=end.line,
        end_column=end.column,
        path=field_path(finding.route),
        resource=resource,
    )


def excerpt_at(document: Document, offset: int) -> str | None:
    """Return the line at `offset`, unless it may hold a Secret's value."""
    source = document.source
    line = source.line_at(offset)
    if line.end - line.start > _LONGEST_EXCERPT:
        return None
    is_secret = source.position(offset).line in secret_lines(source)
    return None if is_secret else source.text[line.start : line.end]


def resource_of(value: Value) -> Resource | None:
    if not is_object(value):
        return None
    return Resource(
        api_version=shortened(value["apiVersion"]),
        kind=shortened(value["kind"]),
        namespace=shortened(metadata_text(value, "namespace")) or None,
        name=shortened(metadata_text(value, "name")) or None,
    )


def old_value_in_words(old: Manifest, route: Route, value: Value) -> str:
    """Say what stood at `route` of the stored object, and where."""
    if value is ABSENT:
        return "was not set"
    text = json.dumps(value, ensure_ascii=False)
    if len(text) > _LONGEST_OLD_VALUE:
        text = f"{text[: _LONGEST_OLD_VALUE - 3]}..."
    return f"was {text} ({location_of(old, route)})"
