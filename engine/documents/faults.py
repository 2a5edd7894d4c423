"""What can be wrong with a file before any rule sees an object in it."""

from policycheck.engine.model.findings import Finding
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
