"""Give findings their file, line and excerpt."""

import json
from collections.abc import Collection
from functools import lru_cache
from typing import TYPE_CHECKING

from policycheck.engine.documents import secrets
from policycheck.engine.documents.index import is_object, metadata_text
from policycheck.engine.documents.items import narrowed
from policycheck.engine.documents.source import Source, Span
from policycheck.engine.documents.splitting import Document, Manifest
from policycheck.engine.model.findings import Finding
from policycheck.engine.model.report import Evidence, Resource, Violation
from policycheck.engine.model.route import ABSENT, Route, Value, field_path, shortened

if TYPE_CHECKING:
    from policycheck.engine.documents.outline import Outline

_LONGEST_OLD_VALUE = 60
_LONGEST_EXCERPT = 2000
_SHORTEST_SECRET = 5
"""In a message about another object, a shorter value such as `true` is there by chance."""


@lru_cache(maxsize=4)
def outline_of(document: Document) -> "Outline":
    return document.outline()


def span_in(manifest: Manifest, route: Route, at_key: bool = False, at: int | None = None) -> Span:
    """Return the stretch of the source to underline for a value of the manifest."""
    document, start = narrowed(manifest)
    span = outline_of(document).span((*start, *route), at_key=at_key, offset=at)
    return span.moved(document.start)


def hidden_from(
    manifest: Manifest, old: Manifest | None = None, others: Collection[str] = ()
) -> set[str]:
    """Return what no message about the manifest may show. `others` are other Secrets' values."""
    suspects = [each.value for each in (manifest, old) if each and _is_suspect(each.document)]
    written = json.dumps(manifest.value, ensure_ascii=False) if others else ""
    foreign = {each for each in others if len(each) >= _SHORTEST_SECRET and each not in written}
    return secrets.hidden_texts(*suspects) | foreign


def locate(
    finding: Finding, manifest: Manifest, was: str | None = None, hidden: set[str] | None = None
) -> Violation:
    """`hidden` is what `hidden_from` gives."""
    document, value = manifest.document, manifest.value
    span = span_in(manifest, finding.place, finding.at_key, finding.offset)
    route = (*manifest.route, *finding.route)
    edits = tuple(edit._replace(route=(*manifest.route, *edit.route)) for edit in finding.edits)
    if hidden := hidden_from(manifest) if hidden is None else hidden:
        finding, was = without_secrets(finding, hidden), None
    excerpt = None if secrets.is_secret(value) else excerpt_at(document, span.start)
    evidence = Evidence(excerpt, was, document.start, route, edits)
    return violation_at(finding, document.source, span, resource_of(value), evidence)


def locate_without_words(finding: Finding, manifest: Manifest) -> Violation:
    message = "the message is left out, as it may show a secret value"
    silent = without_secrets(finding._replace(message=message, help=None), ())
    return locate(silent, manifest, None, set())


def locate_in_text(finding: Finding, document: Document, span: Span) -> Violation:
    """`span` counts from the start of the document, which need not parse."""
    span = span.moved(document.start)
    evidence = Evidence(excerpt_at(document, span.start), None, document.start, finding.route)
    if _is_suspect(document):
        finding = without_secrets(finding, ())
    return violation_at(finding, document.source, span, None, evidence)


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
    finding: Finding, source: Source, span: Span, resource: Resource | None, evidence: Evidence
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
        _evidence=evidence,
    )


def excerpt_at(document: Document, offset: int) -> str | None:
    """Return the line at `offset`, unless it may hold a Secret's value."""
    from policycheck.engine.documents.secret_lines import secret_lines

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
    source = old.document.source
    line, column = source.position(span_in(old, route).start)
    return f"was {text} ({source.name}:{line}:{column})"
