"""Tell documents that are not meant for the cluster as they stand from manifests that are broken.

A file that was found in a folder, or given by a hook, may be anything. One that the user named is
held to be a manifest, unless its place in the tree or a policy's `skip` says otherwise.
"""

import os
import re
from collections.abc import Sequence
from functools import cache, lru_cache

from policycheck.engine.documents.files import SUFFIXES
from policycheck.engine.documents.index import is_object
from policycheck.engine.documents.source import ReadError, Source
from policycheck.engine.documents.splitting import Document, Manifest
from policycheck.engine.documents.values import parse_yaml
from policycheck.engine.model.findings import Finding
from policycheck.engine.model.route import ABSENT, Value, value_at
from policycheck.engine.model.suggest import nearest
from policycheck.engine.policy.files import TEST_SUFFIXES
from policycheck.engine.workspace.layout import CHART, Layout, first_mapping_in

NOT_A_MANIFEST = "not a Kubernetes object"
_PATCH = "a kustomize patch or input; --render checks what it gives"
_RULE_TEST = "a rule test; `policycheck test` runs it"
_HEADER = ("apiVersion", "kind", "metadata", "spec")

# `{{ $labels.pod }}` without quotes is a slip in an alerting rule, not a template of the file.
# No pattern reads past the next opening of its own kind, so a search takes linear time.
_BRACED = r"(?:(?!\{\{|\}\}).)*+\}\}"
_ACTION = (
    rf"\{{\{{(?!\s*+\$(?:labels|value))\{{?{_BRACED}"
    r"|\{%(?:(?!\{%|%\}).)*+%\}|<%(?:(?!<%|%>).)*+%>"
)
_VARIABLE = r"\$\{(?:(?!\$\{)[^}\n])++\}"
_PLACEHOLDER = rf"{_VARIABLE}|\{{\{{{_BRACED}"


class Triage:
    def __init__(self, sources: Sequence[Source]) -> None:
        self._layout = Layout(source.name for source in sources if source.is_on_disk)
        self._absolute = cache(os.path.abspath)
        self._file_reasons: dict[Source, str | None] = {}

    def reason_for_file(self, source: Source) -> str | None:
        if source not in self._file_reasons:
            self._file_reasons[source] = self._judge_file(source) if source.is_on_disk else None
        return self._file_reasons[source]

    def is_fragment(self, source: Source) -> bool:
        """Whether a file's objects only look like ones that the cluster will hold."""
        return self.reason_for_file(source) in (_PATCH, _RULE_TEST)

    def excused(self, findings: list[Finding], manifest: Manifest) -> list[Finding]:
        """Return the findings about what a tool fills in on the way to the cluster."""
        source = manifest.document.source
        if not (source.found and source.is_on_disk):
            return []
        gets_labels = self._layout.gets_labels(os.path.abspath(source.name))
        return [
            each
            for each in findings
            if _is_about_placeholder(each, manifest.value)
            or (gets_labels and _is_about_absent_labels(each, manifest.value))
        ]

    def _judge_file(self, source: Source) -> str | None:
        folder, slash, name = source.name.rpartition(os.sep)
        path = f"{self._absolute(folder or slash).rstrip(os.sep)}{os.sep}{name}"
        if "{{" in source.text and self._layout.is_chart_template(path):
            return "a chart's template; --render checks what it gives"
        if self._layout.is_fragment(path):
            return _PATCH
        if path.endswith(TEST_SUFFIXES):
            beside = (first_mapping_in(path.rpartition(".test.")[0] + end) for end in SUFFIXES)
            if any(str(each.get("apiVersion")).startswith("policycheck/") for each in beside):
                return _RULE_TEST
        return None


def reason_for_unreadable(document: Document) -> str | None:
    if not document.source.found:
        return None
    if _is_template(document.text):
        return "a template that is not rendered"
    return NOT_A_MANIFEST if _is_for_others(document.source) else None


def reason_for_other(manifest: Manifest) -> str | None:
    """Judge a document that parses, but is no object."""
    value, source = manifest.value, manifest.document.source
    if not source.found or manifest.route:
        return None
    if type(value) is list and any(map(is_object, value)):
        return None
    if source.is_on_disk and _holds_values_of_chart(source.name):
        return "Helm values"
    header = {
        key for key in _HEADER if type(value) is dict and (key in value or nearest(key, value))
    }
    if len(header) > 1:
        return None
    # Among manifests, it is a piece that a stray `---` has cut off one of them.
    headers, document = _header_offsets(source), manifest.document
    has_others = headers and (headers[0] < document.start or headers[-1] >= document.end)
    return None if has_others else NOT_A_MANIFEST


def _holds_values_of_chart(name: str) -> bool:
    """A chart may call its values anything, `kind` and `metadata` too."""
    folder, base = os.path.split(name)
    chart = os.path.dirname(folder) if os.path.basename(folder) == "ci" else folder
    return "values" in base and os.path.isfile(os.path.join(chart, CHART))


# These two look at a whole file, and are asked for each of its documents.
@lru_cache(maxsize=1)
def _header_offsets(source: Source) -> list[int]:
    return [found.start() for found in re.finditer(r"(?m)^apiVersion:", source.text)]


@lru_cache(maxsize=1)
def _is_for_others(source: Source) -> bool:
    """Other tools read more than kubectl does: comments in JSON, and all that YAML allows."""
    from policycheck.engine.documents.events import is_well_formed

    if _looks_like_manifest(source.text):
        return False
    return source.name.lower().endswith(".json") or is_well_formed(source.text)


def _looks_like_manifest(text: str) -> bool:
    keys = set(re.findall(r"""(?:^|[\s{,"'])(apiVersion|kind|metadata)["']?\s*:""", text))
    return len(keys) > 1 or bool(re.search(r"(?m)^apiVersion\b", text))


def _is_template(text: str) -> bool:
    """Whether template actions, and not something else, keep the text from parsing."""
    if not re.search(f"{_ACTION}|{_PLACEHOLDER}", text):
        return False
    if re.search(r"(?m)^(?:\{\{|\{%|<%)", text):
        return True  # at the margin, it cannot be inside a string
    without_lines = re.sub(rf"(?m)^[ \t]*+(?:(?:{_ACTION})[ \t]*+)++\r?$", "", text)
    try:
        parse_yaml(re.sub(f"{_ACTION}|{_VARIABLE}", "x", without_lines))
    except ReadError:
        return False
    return True


def _is_about_placeholder(finding: Finding, value: Value) -> bool:
    # A placeholder in a value does not excuse the key that it stands under.
    texts = (*finding.route, None if finding.at_key else value_at(value, finding.route))
    return any(isinstance(text, str) and re.search(_PLACEHOLDER, text) for text in texts)


def _is_about_absent_labels(finding: Finding, value: Value) -> bool:
    if finding.route[-1:] not in (("selector",), ("matchLabels",), ("labels",)):
        return False
    return "selector" in finding.rule or value_at(value, finding.route) is ABSENT
