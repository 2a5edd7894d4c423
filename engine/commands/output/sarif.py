"""SARIF 2.1.0, with what GitHub's code scanning requires of it."""

import os
import re
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from policycheck.engine.check.identity import fingerprints, path_from, root_folder
from policycheck.engine.commands.output.text import details, gaps_in_words
from policycheck.engine.model.report import Report, Violation
from policycheck.engine.model.wording import printable
from policycheck.engine.policy.entries import rule_entries, rule_lists
from policycheck.engine.policy.library import Library
from policycheck.engine.policy.own_rules import own_entry

Json = dict[str, Any]

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_LONGEST_DESCRIPTION = 1000
_FAMILIES = {
    "crd": "The object keeps to the validation rules of its CRD.",
    "admission": "The cluster's admission policies let the object in.",
    "upgrade": "A changed version is one that the component can be upgraded to.",
    "record": "An upgrade record is well formed.",
}
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


def sarif_log(report: Report, library: Library | None) -> Json:
    root, violations = root_folder(), report.violations
    indexes = {rule: at for at, rule in enumerate(sorted({each.rule for each in violations}))}
    results = [
        _result(violation, indexes[violation.rule], fingerprint, root)
        for violation, fingerprint in zip(violations, fingerprints(violations, root), strict=True)
    ]
    gaps = [
        {"level": "note", "message": _message(line)} for line in gaps_in_words(report, verbose=True)
    ]
    driver = {
        "name": "policycheck",
        "rules": [_descriptor(rule, library) for rule in indexes],
    }
    with suppress(PackageNotFoundError):  # run from its source
        driver["version"] = version("policycheck")
    run = {
        "tool": {"driver": driver},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": gaps}],
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _result(violation: Violation, rule_index: int, fingerprint: str, root: str) -> Json:
    region = {
        "startLine": violation.line,
        "startColumn": violation.column,
        "endLine": violation.end_line,
        "endColumn": violation.end_column,
    }
    artifact = _artifact(path_from(root, violation.file))
    return {
        "ruleId": violation.rule,
        "ruleIndex": rule_index,
        "level": violation.severity,
        "message": _message(printable(violation.message), *details(violation)),
        "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": region}}],
        # GitHub's upload action adds its primaryLocationLineHash, and warns of any other value.
        "partialFingerprints": {"policycheck/v1": fingerprint},
        "properties": {"fixable": violation.fixable},
    }


def _artifact(path: str) -> Json:
    if os.path.isabs(path):
        return {"uri": Path(path).as_uri()}
    return {"uri": quote(os.fsencode(path)), "uriBaseId": "%SRCROOT%"}


def _descriptor(rule_id: str, library: Library | None) -> Json:
    written = _as_written(rule_id, library) if library else {}
    family = rule_id.partition("/")[0]
    description = (
        written.get("description")
        or own_entry(rule_id).get("description")
        or _FAMILIES.get(family, rule_id)
    )
    description = printable(" ".join(description.split()))
    help = [description]
    if "${" not in written.get("help", "${"):  # any other is about one object, and in its result
        help += map(printable, written["help"].splitlines())
    if written.get("source"):
        help.append(printable(f"Source: {written['source']}".strip()))
    summary = {"text": _plain(description[:_LONGEST_DESCRIPTION])}
    descriptor = {
        "id": rule_id,
        "shortDescription": summary,
        "fullDescription": summary,
        "help": _message(*help),
        "properties": {
            "tags": list(dict.fromkeys([family, *map(printable, written.get("tags", ()))]))
        },
    }
    if "link" in written:
        descriptor["helpUri"] = written["link"]
    if written:
        descriptor["defaultConfiguration"] = {"level": written.get("severity", "error")}
    return descriptor


def _as_written(rule_id: str, library: Library) -> Json:
    """Return the keys of a policy's rule that all its cases share."""
    if not (file := library.rule_files.get(rule_id)):
        return {}
    cases = [
        entry.keys
        for route in rule_lists(file.value)
        for entry in rule_entries(file.value, route)
        if entry.keys["id"] == rule_id.partition("/")[2]
    ]
    first = cases[0].items() if cases else ()
    return {key: value for key, value in first if all(each.get(key) == value for each in cases)}


def _message(*lines: str) -> Json:
    escaped = (_PUNCTUATION.sub(r"\\\g<0>", line.strip()) for line in lines)
    return {"text": _plain("\n".join(lines)), "markdown": _doubled("\n\n".join(escaped))}


def _plain(text: str) -> str:
    """Even in SARIF's plain text, `[a](b)` is a link."""
    return _doubled(re.sub(r"[\\\[\]]", r"\\\g<0>", text) if "](" in text else text)


def _doubled(text: str) -> str:
    """`{0}` is a placeholder."""
    return text.replace("{", "{{").replace("}", "}}")
