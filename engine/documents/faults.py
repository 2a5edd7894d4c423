"""What can be wrong with a file before any rule sees an object in it."""

from collections.abc import Iterator

from policycheck.engine.documents import locating
from policycheck.engine.documents.origins import Rendered
from policycheck.engine.documents.source import Parsed, Span
from policycheck.engine.documents.splitting import Document, Manifest
from policycheck.engine.model.findings import MAX_FINDINGS, Finding, Severity
from policycheck.engine.model.report import Violation
from policycheck.engine.model.route import Value
from policycheck.engine.model.suggest import nearest


def why_not_an_object(value: Value) -> Finding:
    rule = "yaml/not-an-object"
    if type(value) is not dict:
        what = "a list" if type(value) is list else "null" if value is None else "a single value"
        advice = "Separate objects with ---, or make them the items of a kind: List."
        help = advice if type(value) is list else None
        return Finding(rule, "error", f"this is {what}, not a Kubernetes object", (), help)
    lacking = [key for key in ("apiVersion", "kind") if value.get(key) in (None, "")]
    if not lacking:
        key = "kind" if type(value["apiVersion"]) is str else "apiVersion"
        return Finding(rule, "error", f"{key} must be text", (key,))
    message = f"this object has no {' and no '.join(lacking)}"
    if misspelt := nearest(lacking[0], value):
        advice = f'did you mean "{lacking[0]}"?'
        return Finding(rule, "error", message, (misspelt,), advice, at_key=True)
    return Finding(rule, "error", message, (lacking[0],))


def lost_text(document: Document, parsed: Parsed) -> Iterator[Violation]:
    """Yield what kubectl would drop from a document without a word."""
    repeated = locating.outline_of(document).repeated_keys if parsed.may_repeat_keys else []
    is_built = isinstance(document.source, Rendered)
    # Flux passes all that it applies through kustomize, which refuses a repeated key.
    severity: Severity = "error" if document.source.destination.deployer == "flux" else "warning"

    def located(finding: Finding, span: Span) -> Violation:
        if is_built:
            return locating.locate(finding._replace(at_key=True), Manifest(parsed.value, document))
        return locating.locate_in_text(finding, document, span)

    for key in repeated[:MAX_FINDINGS]:
        line = document.source.position(document.start + key.earlier.start).line
        lost = "first value" if is_built else f"value on line {line}"
        message = f'the key "{key.route[-1]}" is written twice, so its {lost} is lost'
        yield located(
            Finding("yaml/duplicate-key", severity, message, key.route, "Keep only one."), key.span
        )
    if (start := parsed.ignored_from) is not None:
        message = "kubectl ignores this text, because the document has already ended"
        advice = "Check the indentation, or start another document with ---."
        if "\r---" in document.text:
            advice = "kubectl sees --- only after LF or CRLF. Save the file with such line ends."
        finding = Finding("yaml/ignored-text", "warning", message, (), advice)
        yield located(finding, Span(start, start + 1))
