"""Write admission policies and their bindings as YAML, with what was left out in comments."""

import io
from collections.abc import Iterator, Sequence

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedSeq
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString

from policycheck.engine.authoring.export.policies import AdmissionPolicy, Exported
from policycheck.engine.evaluation.imported.policies import BINDING, GROUP, POLICY
from policycheck.engine.model.route import Value
from policycheck.engine.model.wording import printable

LABELS = {"app.kubernetes.io/managed-by": "policycheck"}

_HEADING = (
    "Written by `policycheck export`, for Kubernetes 1.33 or later. Edit the rules, not this."
)
_UNHEEDED = "A server heeds no ignore comment or annotation, no baseline and no path of the config."
# kubectl reads YAML 1.1, in which these are no text.
_OTHER_TYPES = ("y", "n", "yes", "no", "on", "off")


def notices(results: Sequence[Exported]) -> Iterator[str]:
    for result in results:
        verdict = "exported in part" if result.policies else "not exported"
        yield from (printable(f"{result.rule_id}: {verdict}: {each}") for each in result.omissions)
        yield from (printable(f"{result.rule_id}: warning: {each}") for each in result.cautions)
        yield from (printable(f"{result.rule_id}: note: {each}") for each in result.remarks)


def is_earlier_export(content: bytes) -> bool:
    return not content.strip() or b"Written by `policycheck export`" in content.partition(b"\n")[0]


def as_yaml(results: Sequence[Exported]) -> str:
    yaml = YAML(pure=True)
    yaml.width = 1_000_000
    yaml.indent(mapping=2, sequence=4, offset=2)
    out = io.StringIO()
    out.writelines(f"# {line}\n" for line in (_HEADING, _UNHEEDED, *notices(results)))
    for result in results:
        about = " ".join(f"{result.rule_id}: {result.description}".split()).removesuffix(":")
        for policy in result.policies:
            for number, each in enumerate(_objects(policy)):
                out.write("---\n" if number else f"---\n# {printable(about)}\n")
                yaml.dump(_styled(each), out)
    return out.getvalue()


def _objects(policy: AdmissionPolicy) -> Iterator[Value]:
    binding = {"policyName": policy.name, "validationActions": [policy.action]}
    for kind, spec in ((POLICY, policy.spec), (BINDING, binding)):
        metadata = {"name": policy.name, "labels": LABELS}
        yield {"apiVersion": f"{GROUP}/v1", "kind": kind, "metadata": metadata, "spec": spec}


def _styled(value: Value, key: str = "") -> Value:
    if type(value) is dict:
        return {name: _styled(inner, name) for name, inner in value.items()}
    if type(value) is list:
        items = CommentedSeq(map(_styled, value))
        if all(type(item) is str for item in value):
            items.fa.set_flow_style()
        return items
    if key in ("expression", "messageExpression"):
        return LiteralScalarString(value)
    is_plain = value[:1].isalpha() and value.isprintable() and value.lower() not in _OTHER_TYPES
    return value if is_plain else DoubleQuotedScalarString(value)
