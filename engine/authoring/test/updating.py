"""Make the `# expect:` comments of a test file say what the rules find, and change nothing else."""

from collections import defaultdict
from collections.abc import Sequence

from policycheck.engine.authoring.test.cases import EXPECT
from policycheck.engine.authoring.test.runner import Result, is_failure
from policycheck.engine.documents.files import read_bytes
from policycheck.engine.documents.source import ReadError, Source, encoding_of
from policycheck.engine.documents.splitting import split
from policycheck.engine.documents.values import embedded_yaml
from policycheck.engine.documents.writing import write_atomically
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.route import Value


def update_expectations(results: Sequence[Result]) -> int:
    """`results` are of one file. Return how many comments changed. Raises UsageError."""
    source = results[0].source
    lines: list[str | None] = list(source.text.split("\n"))
    meaning, changed = _meaning(source.text), 0
    for number, listed in sorted(_wanted_comments(results).items()):
        before = lines[number - 1]
        lines[number - 1] = _with_comment(before or "", listed)
        # Inside a string that spans lines, a comment would become part of the value.
        if _meaning(_joined(lines)) == meaning:
            changed += 1
        else:
            lines[number - 1] = before
    if changed:
        content = read_bytes(source.name)
        mark, encoding = encoding_of(content)
        if mark + source.text.encode(encoding) != content:
            raise UsageError(
                f"{source.name}: holds bytes that are not text, so it is left as it is"
            )
        write_atomically(source.name, mark + _joined(lines).encode(encoding))
    return changed


def _wanted_comments(results: Sequence[Result]) -> dict[int, list[str]]:
    """Return the expectations of each line whose comment must change."""
    kept: dict[int, list[str]] = defaultdict(list)
    touched = set()
    for result in results:
        stale = list(result.missing)
        for each in result.case.expected:
            if each in stale:
                stale.remove(each)
                touched.add(each.comment_line)
            else:
                kept[each.comment_line].append(each.written)
        # A rule that breaks, or an example that does not parse, is nothing to expect.
        for violation in result.unexpected:
            if not is_failure(violation) and violation.rule != "yaml/syntax":
                kept[violation.line].append(violation.rule.removeprefix(f"{result.policy}/"))
                touched.add(violation.line)
        if any(is_failure(each) or each.rule == "yaml/syntax" for each in result.unexpected):
            touched -= {each.comment_line for each in result.case.expected}
    return {line: kept[line] for line in touched}


def _with_comment(line: str, listed: Sequence[str]) -> str | None:
    """Return the line with these expectations, or None if nothing is left of it."""
    text = line.removesuffix("\r")
    ending, comment = line[len(text) :], EXPECT.search(text)
    start = text[: comment.start()] if comment else f"{text.rstrip()}  "
    if listed:
        return f"{start}# expect: {', '.join(listed)}{ending}"
    return start.rstrip() + ending if start.strip() else None


def _joined(lines: Sequence[str | None]) -> str:
    return "\n".join(line for line in lines if line is not None)


def _meaning(text: str) -> list[Value]:
    values = []
    for document in split(Source("", text)):
        try:
            values.append(_without_comments(document.parse().value))
        except ReadError as error:
            values.append(error.message)
    return [value for value in values if value is not None]


def _without_comments(value: Value) -> Value:
    """A string that holds YAML may have comments of its own."""
    if type(value) is dict:
        return {key: _without_comments(inner) for key, inner in value.items()}
    if type(value) is list:
        return list(map(_without_comments, value))
    if type(value) is str and "\n" in value and not value.lstrip().startswith(("{", "[")):
        inner = embedded_yaml(value)
        return _without_comments(inner) if type(inner) in (dict, list) else value
    return value
