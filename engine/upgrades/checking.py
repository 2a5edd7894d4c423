"""Report changed pins in a check: at their line, unless a comment there acknowledges them."""

from collections.abc import Iterator
from dataclasses import replace

from policycheck.engine.documents import locating
from policycheck.engine.documents.directives import directives
from policycheck.engine.model.findings import Finding, Severity
from policycheck.engine.model.report import Violation, digest_of_change
from policycheck.engine.model.versions import same_text
from policycheck.engine.upgrades.details import detail_lines
from policycheck.engine.upgrades.entries import Entry
from policycheck.engine.upgrades.jumps import Jump
from policycheck.engine.upgrades.pin import Pin, PinSite
from policycheck.engine.upgrades.pins import Unreadable
from policycheck.engine.upgrades.wording import version_text

_SEVERITIES: dict[str, Severity] = {
    "blocked": "error",
    "manual": "error",
    "unknown": "warning",
    "unversioned": "warning",
}


def is_acknowledged(change: Jump) -> bool:
    """Whether a comment at the pin names this verdict and this very target."""
    if not (change.fails and change.new and change.judgement):
        return False
    target = version_text(change.new).split()
    return any(
        words[:1] == [change.judgement.verdict]
        and same_text(" ".join(words[1 : 1 + len(target)]), " ".join(target))
        for words in map(str.split, _acknowledgements(change.new))
    )


def change_violation(change: Jump, entry: Entry, *, has_record: bool) -> Violation:
    assert change.old and change.new
    verdict, site = entry["verdict"], change.new.sites[0]
    lines = [lead + " ".join(text.split()) for lead, text in detail_lines(entry, brief=True)]
    if stale := next(_acknowledgements(change.new), None):
        lines.append(f'The comment acknowledges "{stale.strip()}", which is not this move.')
    if has_record:
        comment = f"# policycheck: acknowledge {verdict} {version_text(change.new)}"
        lines.append(f"Once that is dealt with, say so at the pin: {comment}")
    finding = Finding(
        f"upgrade/{verdict if has_record else 'no-record'}",
        _SEVERITIES[verdict] if has_record and not change.is_quiet_patch else "note",
        entry["message"],
        site.route,
        "\n".join(lines) or None,
    )
    old, new = version_text(change.old), version_text(change.new)
    was = f"was {old} ({change.old.sites[0]})"
    return replace(located(finding, site), was=was, change=digest_of_change(old, new))


def unreadable_violation(unreadable: Unreadable, *, is_old: bool) -> Violation:
    message = (
        f"a pin here cannot be {'compared with' if is_old else 'judged'}: {unreadable.message}"
    )
    finding = Finding("upgrade/unreadable-pin", "warning", message, unreadable.site.route)
    return located(finding, unreadable.site)


def located(finding: Finding, site: PinSite) -> Violation:
    resource = locating.resource_of(site.owner)
    violation = locating.violation_at(finding, site.document.source, site.span, resource)
    return replace(violation, excerpt=locating.excerpt_at(site.document, site.span.start))


def _acknowledgements(pin: Pin) -> Iterator[str]:
    """Yield what is acknowledged on a pin's line, and on the comment lines just above it."""
    for site in pin.sites:
        source = site.document.source
        line, lines = source.position(site.span.start).line, source.text.splitlines()
        for each in reversed(directives(source, "acknowledge")):
            between = lines[each.line - 1 : line - 1]
            if each.line <= line and all(text.lstrip().startswith("#") for text in between):
                yield each.text
