"""Judge the texts that are open in an editor, as the commands would judge them once saved."""

import contextlib
import os
import time
from collections.abc import Mapping
from dataclasses import replace

from policycheck.engine.authoring.explain.catalogue import find_rule
from policycheck.engine.authoring.lint.run import lint
from policycheck.engine.authoring.test.runner import Bench, Result, tests_beside
from policycheck.engine.check.run import Run
from policycheck.engine.documents.excerpts import as_violations
from policycheck.engine.documents.files import read_bytes
from policycheck.engine.documents.peek import looks_like_policy
from policycheck.engine.model.errors import Fault, PolicycheckError, PolicyError, UsageError
from policycheck.engine.model.report import Violation
from policycheck.engine.policy.discovery import TEST_SUFFIXES
from policycheck.engine.policy.library import Library, load_library
from policycheck.engine.workspace.config import find_config
from policycheck.engine.workspace.request import Request

_FRESH_SECONDS = 5
"""Other programs change files too, and not every editor tells of that."""
Drafts = Mapping[str, str]


class Session:
    """Files go by their absolute paths."""

    def __init__(self) -> None:
        self._run: Run | None = None
        self._of_file, self._fresh_until = "", 0.0
        self.library: Library = load_library()

    def forget_files(self) -> None:
        self._fresh_until = 0

    def violations_in(self, file: str, drafts: Drafts) -> list[Violation]:
        """Whatever stops a check is shown too, or the file would look clean."""
        try:
            if file.endswith(TEST_SUFFIXES):
                return self._of_test(file)
            if looks_like_policy(drafts[file]):
                return self._of_policy(file, drafts)
            return self._of_manifest(file, drafts)
        except PolicyError as error:
            own = [each for each in error.faults if _is_file(each.file, file)]
            first = error.faults[0]
            elsewhere = f"not checked, because of {first.file}:{first.line}: {first.message}"
            return as_violations(own or [Fault(file, 1, 1, elsewhere)])
        except PolicycheckError as error:
            return as_violations([Fault(file, 1, 1, f"not checked: {error}")], "warning")

    def about(self, rule_id: str) -> str:
        """Return what a rule is for."""
        with contextlib.suppress(UsageError):
            rule = find_rule(rule_id, self.library)
            link = rule.entries[0].keys.get("link", "") if rule.entries else ""
            return "\n\n".join(
                filter(None, (rule.description, link, rule.source and f"Source: {rule.source}"))
            )
        return ""

    def _of_manifest(self, file: str, drafts: Drafts) -> list[Violation]:
        if self._run is None or self._of_file != file or time.monotonic() > self._fresh_until:
            # The folder stands for a file that has not been saved yet.
            path = file if os.path.exists(file) else os.path.dirname(file)
            request = Request(paths=[os.path.relpath(path)], is_found=True)
            self._run, self._of_file = Run(request, earlier=self._run), file
            self._fresh_until = time.monotonic() + _FRESH_SECONDS
        report = self._run.report({os.path.relpath(name): text for name, text in drafts.items()})
        self.library = self._run.checked[0][0].library if self._run.checked else self.library
        return [
            e for e in report.violations if _is_file(e.file, file) and e.rule != "yaml/no-objects"
        ]

    def _of_policy(self, file: str, drafts: Drafts) -> list[Violation]:
        def read(name: str) -> bytes:
            draft = drafts.get(os.path.abspath(name))
            return read_bytes(name) if draft is None else draft.encode()

        linted = lint([file], find_config([file]).policies, read=read)
        found = [each for each in linted.report.violations if _is_file(each.file, file)]
        # Tests read what is saved.
        if linted.loads and os.path.exists(file) and read(file) == read_bytes(file):
            failed = (e for test in tests_beside(file) for e in Bench().run(test) if not e.passed)
            found += as_violations(
                Fault(file, 1, 1, _failure(each), rule="test") for each in failed
            )
        return found

    def _of_test(self, file: str) -> list[Violation]:
        found: list[Violation] = []
        for result in Bench().run(file):
            missing = (
                Fault(file, e.line, 1, f"expected {e.written}", rule="test") for e in result.missing
            )
            found += as_violations(missing)
            found += (
                replace(e, message=f"not expected: {e.message}", repair=None)
                for e in result.unexpected
            )
        return found


def _failure(result: Result) -> str:
    case = f'"{result.case.name}" ' if result.case.name else ""
    return f"the case {case}at {os.path.basename(result.file)}:{result.case.line} fails"


def _is_file(name: str, file: str) -> bool:
    return os.path.abspath(name) == file
