"""Collect what is found in documents, and make a report of it."""

from collections import Counter

from policycheck.engine.model.report import Report, Skipped, Unchecked, Violation, in_order


class Outcome:
    def __init__(self) -> None:
        self.violations: list[Violation] = []
        self.skipped: list[Skipped] = []
        self.unchecked: Counter[tuple[str, str, str, str]] = Counter()
        """By apiVersion, kind, rule and reason."""
        self.resources = 0
        self.set_aside = 0
        """How many of the manifests that parse were skipped whole."""
        self.files_with_content: set[str] = set()
        self.has_subject = False
        """Whether a document had a `kind`, or a rule for its file."""

    def add(self, other: "Outcome") -> None:
        self.violations += other.violations
        self.skipped += other.skipped
        self.unchecked += other.unchecked
        self.resources += other.resources
        self.set_aside += other.set_aside
        self.files_with_content |= other.files_with_content
        self.has_subject |= other.has_subject

    def report(self, files: int) -> Report:
        violations = in_order(self.violations)
        # After the first syntax error of a file, the others are mostly its echo.
        first_errors = {v.file: v for v in reversed(violations) if v.rule == "yaml/syntax"}
        return Report(
            violations=tuple(
                v for v in violations if v.rule != "yaml/syntax" or first_errors[v.file] is v
            ),
            files=files,
            resources=self.resources,
            unchecked=tuple(
                Unchecked(api_version=version, kind=kind, rule=rule or None, count=n, reason=why)
                for (version, kind, rule, why), n in sorted(self.unchecked.items())
            ),
            skipped=tuple(
                sorted(self.skipped, key=lambda each: (each.file, each.line, each.reason))
            ),
        )
