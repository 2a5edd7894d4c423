"""Find a bad and a good example of a rule: in its tests, or else among policycheck's own."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from policycheck.engine.authoring.explain.catalogue import Described
from policycheck.engine.authoring.test.cases import EXPECT, Case
from policycheck.engine.authoring.test.runner import Bench, Result, Seen, is_failure, tests_beside
from policycheck.engine.documents.secret_lines import secret_lines
from policycheck.engine.documents.source import Source
from policycheck.engine.documents.splitting import Document
from policycheck.engine.policy.entries import snippets
from policycheck.engine.policy.files import PolicySource
from policycheck.engine.policy.library import Library
from policycheck.engine.policy.own_rules import own_entry

_WHOLE = 18
"""A document of more lines than this is cut down to what is around the rule's place."""
_NEARBY = 4
_MOST_OTHERS = 2


class Shown(NamedTuple):
    text: str
    origin: str = ""
    """The file and line that it is from."""
    message: str = ""


def examples_of(
    rule: Described, library: Library, policies: Sequence[str]
) -> tuple[Shown | None, Shown | None]:
    """Return the bad one and the good one. Raises PolicyError for a broken test."""
    if rule.checks:
        results = [e for test in tests_beside(rule.source) for e in Bench(policies).run(test)]
        return min(_bad(rule.id, results, False), default=(0, None))[1], None
    if rule.file is None:
        entry = own_entry(rule.id)
        return (
            (Shown(entry["bad"].rstrip()), Shown(entry["good"].rstrip())) if entry else (None, None)
        )
    bad = good = None
    sources = (snippet.source for entry in rule.entries for snippet in snippets(entry))
    words = library.policies[rule.file.spec.name].words_behind(sources)
    reads_others = not words.isdisjoint(("objects", "lookup", "nearestName"))
    kin = (each for each in library.files if each.spec.name == rule.file.spec.name)
    bench, name = Bench(policies), rule.id.partition("/")[2]
    for test in (t for f in dict.fromkeys([rule.file, *kin]) for t in tests_beside(f.name)):
        if bad and good:
            break
        if test in tests_beside(rule.file.name) or name in PolicySource(test).source.text:
            results = list(bench.run(test))
            bad = bad or min(_bad(rule.id, results, reads_others), default=(0, None))[1]
            good = good or min(_good(rule.id, results, reads_others), default=(0, None))[1]
    return bad, good


def _bad(
    rule_id: str, results: Sequence[Result], reads_others: bool
) -> Iterator[tuple[int, Shown]]:
    for result in results:
        for seen in result.seen:
            own = (v for v in seen.violations if v.rule == rule_id and not is_failure(v))
            if violation := next((v for v in own if v not in result.unexpected), None):
                shown = _shown(result, seen, violation.line, "<- here", reads_others)
                yield _clutter(seen, shown, rule_id), shown._replace(message=violation.message)


def _good(
    rule_id: str, results: Sequence[Result], reads_others: bool
) -> Iterator[tuple[int, Shown]]:
    for result in results:
        for seen in result.seen:
            document = seen.example.document
            if held := next((each for each in seen.held if each.rule == rule_id), None):
                offset = document.start + document.outline().span(held.route).start
                line = result.source.position(offset).line
                shown = _shown(result, seen, line, "<- holds here", reads_others)
                fires = any(each.rule == rule_id for each in seen.violations)
                yield _clutter(seen, shown, "") + 1000 * fires, shown


def _clutter(seen: Seen, shown: Shown, rule_id: str) -> int:
    others = sum(each.rule != rule_id for each in seen.violations)
    return (
        shown.text.count("\n") + 5 * shown.text.count("# --") + 10 * others + len(seen.violations)
    )


def _shown(result: Result, seen: Seen, line: int, mark: str, reads_others: bool) -> Shown:
    source, example = result.source, seen.example
    blocks = _settings_of(result.case)
    for given in result.case.given:
        blocks += ["# in the cluster", *_excerpt(source, given, 0, ""), "---"]
    if example.old:
        level = line - _first_line(source, example.document) + _first_line(source, example.old)
        blocks += ["# as stored", *_excerpt(source, example.old, level, ""), "---"]
    blocks += _excerpt(source, example.document, line, mark)
    others = [each.document for each in result.case.examples if each is not example]
    for other in others[:_MOST_OTHERS] if reads_others else ():
        blocks += ["---", *_excerpt(source, other, 0, "")]
    if reads_others and len(others) > _MOST_OTHERS:
        blocks.append(f"# and {len(others) - _MOST_OTHERS} more in the same set")
    return Shown("\n".join(blocks), f"{source.name}:{line}")


def _settings_of(case: Case) -> list[str]:
    settings = [f"# --param {name}={value}" for name, value in case.params.items()]
    settings += (f"# --component {name}={value}" for name, value in case.components.items())
    return settings + [f"# in a file named {name}" for name in case.files[-1:]]


def _numbered(source: Source, document: Document) -> dict[int, str]:
    """Return a document's lines without the comments that are for the test runner."""
    first = source.position(document.start).line
    lines = enumerate((EXPECT.sub("", each).rstrip() for each in document.text.split("\n")), first)
    return {number: text for number, text in lines if text.strip()[:1] not in ("", "#")}


def _first_line(source: Source, document: Document) -> int:
    return min(_numbered(source, document), default=0)


def _excerpt(source: Source, document: Document, focus: int, mark: str) -> list[str]:
    lines = _numbered(source, document)
    kept = set(lines)
    if len(lines) > _WHOLE:
        focus = min(lines, key=lambda number: abs(number - focus))
        kept = {
            n for n in lines if abs(n - focus) <= _NEARBY or lines[n].startswith(("apiV", "kind"))
        }
        depth = _indent(lines[min(n for n in lines if n >= focus - _NEARBY)])
        for number in (n for n in reversed(lines) if n < focus - _NEARBY):
            if _indent(lines[number]) < depth:
                kept.add(number)
                depth = _indent(lines[number])
    hidden, shown, was_cut = secret_lines(source), [], False
    for number, text in lines.items():
        if number in kept:
            text = f"{' ' * _indent(text)}***" if number in hidden else text
            shown.append(f"{text}  # {mark}" if number == focus and mark else text)
        elif not was_cut:
            shown.append(f"{' ' * (len(text) - len(text.lstrip()))}...")
        was_cut = number not in kept
    return shown


def _indent(line: str) -> int:
    """A list's item may stand level with its key, and still lies under it."""
    depth = len(line) - len(line.lstrip())
    return depth + line.startswith("- ", depth)
