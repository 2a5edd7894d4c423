"""Run the installed `helm` and `kustomize`. Only the flag `--render` leads here."""

import contextlib
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from policycheck.engine.documents.files import read_bytes
from policycheck.engine.documents.helm_output import by_template
from policycheck.engine.documents.locating import locate_in_text
from policycheck.engine.documents.secrets import without_quotations
from policycheck.engine.documents.source import NAMED_SET, Source, Span, decode
from policycheck.engine.documents.splitting import Document
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.findings import Finding
from policycheck.engine.model.report import Violation
from policycheck.engine.workspace.changes import Changes
from policycheck.engine.workspace.layout import (
    CHART,
    KUSTOMIZATIONS,
    Kustomization,
    first_mapping_in,
    folders_above,
    kustomization_in,
)

_SECONDS = 300


class Target(NamedTuple):
    """A chart or an overlay, by the absolute path of its Chart.yaml or kustomization.yaml."""

    file: str

    @property
    def folder(self) -> str:
        return os.path.dirname(self.file)

    @property
    def is_chart(self) -> bool:
        return os.path.basename(self.file) == CHART


class Rendered(NamedTuple):
    sources: list[Source]
    old: list[Source]
    violations: list[Violation]
    consumed: set[str]
    """The absolute paths of the files and folders that the output is made from."""

    def covers(self, name: str) -> bool:
        path = os.path.abspath(name)
        folders = (each for each in folders_above(path) if f"{each}{os.sep}" in self.consumed)
        return path in self.consumed or any(folders)


class _Failed(Exception):
    pass


def owners_of(paths: Sequence[str]) -> list[str]:
    """Return the charts and kustomizations that the paths lie inside of."""
    owners = []
    for path in (os.path.abspath(each) for each in paths if os.path.exists(each)):
        charts = (os.path.join(folder, CHART) for folder in folders_above(path))
        beside = kustomization_in(os.path.dirname(path)) if os.path.isfile(path) else None
        if beside and path not in (k := Kustomization(beside)).resources | k.fragments | {beside}:
            beside = None
        owners.append(next(filter(os.path.isfile, charts), beside))
    return [each for each in dict.fromkeys(owners) if each]


def render(names: Sequence[str], values: Sequence[str], changes: Changes | None) -> Rendered:
    """Render the charts and overlays that these files describe; with git, those that changed."""
    for name in values:
        read_bytes(name)  # to say so if it is missing
    targets, consumed = _targets([os.path.abspath(name) for name in names])
    rendered = Rendered([], [], [], consumed)
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor() as pool:
        new, old = _Tree("", ""), None
        if changes:
            old = _Tree(changes.git.top, os.path.join(scratch, "old"))
            old.fill(changes, changes.base, targets)
            if changes.staged:
                new = _Tree(changes.git.top, os.path.join(scratch, "new"))
                new.fill(changes, None, targets)
            for target in old.targets_gone(changes, targets):
                # What it held may have moved, as when a chart's folder is renamed.
                with contextlib.suppress(_Failed):
                    output_before = old.output(target, values)
                    rendered.old.extend(_sources(target, output_before, f"{changes.ref}:"))
        jobs = [
            (
                target,
                pool.submit(new.output, target, values),
                old and pool.submit(old.output, target, values),
            )
            for target in targets
        ]
        for target, output, old_output in jobs:
            failure, old_failure = output.exception(), old_output and old_output.exception()
            if isinstance(failure, _Failed):
                rendered.violations.append(_violation(target, "render/failed", failure))
                continue
            if isinstance(old_failure, _Failed):
                rendered.violations.append(_violation(target, "render/old-failed", old_failure))
            before = old_output.result() if old_output and not old_failure else ""
            if output.result() != before:
                rendered.sources.extend(_sources(target, output.result(), ""))
                rendered.old.extend(_sources(target, before, f"{changes.ref}:" if changes else ""))
    return rendered


class _Tree(NamedTuple):
    """The working tree or, with a `copy`, another state of the repository."""

    top: str
    copy: str

    def fill(self, changes: Changes, commit: str | None, targets: Sequence[Target]) -> None:
        os.mkdir(self.copy)
        changes.git.extract(commit, self.copy)
        for target in targets:
            # Fetched dependencies are seldom committed.
            fetched = os.path.join(target.folder, "charts")
            if os.path.isdir(fetched) and os.path.isfile(self.moved(target.file)):
                for name in (each for each in os.listdir(fetched) if each.endswith(".tgz")):
                    os.makedirs(self.moved(fetched), exist_ok=True)
                    if not os.path.exists(self.moved(archive := os.path.join(fetched, name))):
                        shutil.copy(archive, self.moved(archive))

    def targets_gone(self, changes: Changes, targets: Sequence[Target]) -> list[Target]:
        """Return the charts and overlays of this copy whose files have been deleted since."""
        deleted = {self.moved(file): file for file in map(os.path.abspath, changes.deleted())}
        before = _targets([*deleted, *(self.moved(each.file) for each in targets)])[0]
        return [Target(deleted[each.file]) for each in before if each.file in deleted]

    def moved(self, path: str) -> str:
        is_inside = self.copy and path.startswith(self.top + os.sep)
        return self.copy + path[len(self.top) :] if is_inside else path

    def output(self, target: Target, values: Sequence[str]) -> str:
        if not os.path.isfile(self.moved(target.file)):
            return ""
        folder = os.path.dirname(self.moved(target.file))
        if target.is_chart:
            files = (self.moved(os.path.abspath(name)) for name in values)
            flags = [flag for file in files if os.path.exists(file) for flag in ("--values", file)]
            return self._run("helm", "template", "release", folder, "--include-crds", *flags)
        if shutil.which("kustomize") or not shutil.which("kubectl"):
            return self._run("kustomize", "build", folder)
        return self._run("kubectl", "kustomize", folder)

    def _run(self, *command: str) -> str:
        try:
            done = subprocess.run(
                command,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_SECONDS,
                check=False,
            )
        except OSError as error:
            raise UsageError(f"--render needs {command[0]}: {error.strerror}") from None
        except subprocess.TimeoutExpired:
            raise _Failed(f"{command[0]} gave no answer in {_SECONDS} s") from None
        if done.returncode:
            complaint = decode(done.stderr).replace(self.copy or "\0", self.top).strip()
            raise _Failed(f"{command[0]} says: {without_quotations(complaint)}")
        return decode(done.stdout)


def _targets(files: Sequence[str]) -> tuple[list[Target], set[str]]:
    """Leave out what is only a piece of something else: subcharts, libraries, bases."""
    charts = {os.path.dirname(file) for file in files if os.path.basename(file) == CHART}
    overlays = {f: Kustomization(f) for f in files if os.path.basename(f) in KUSTOMIZATIONS}
    used = {path for each in overlays.values() for path in each.resources}
    targets = [
        Target(os.path.join(folder, CHART))
        for folder in sorted(charts)
        if first_mapping_in(os.path.join(folder, CHART)).get("type") != "library"
        and not any(
            os.path.basename(above) == "charts" and os.path.dirname(above) in charts
            for above in folders_above(folder)
        )
    ]
    targets += [
        Target(file)
        for file, each in overlays.items()
        if each.folder not in used
        and each.value.get("kind") != "Component"
        and "spec" not in each.value  # Flux's Kustomization, which may go by the same file name
    ]
    of_charts = {os.path.join(each, name, "") for each in charts for name in ("templates", "crds")}
    return targets, used | of_charts


def _sources(target: Target, output: str, prefix: str) -> Iterator[Source]:
    folder = os.path.relpath(target.folder)
    whole = f"{folder} (rendered)"
    for name, text in (by_template(output) if target.is_chart else {"": output}).items():
        place = os.path.normpath(os.path.join(folder, name.partition("/")[2])) if name else whole
        if text.strip():
            yield Source(
                prefix + place,
                text,
                set_name=NAMED_SET + whole,
                place=place,
                found=bool(prefix),
                is_rendered=True,
            )


def _violation(target: Target, rule: str, failure: BaseException) -> Violation:
    if rule == "render/failed":
        finding = Finding(rule, "error", "this cannot be rendered", (), str(failure))
    else:
        message = "checked as new objects, because the base cannot be rendered"
        finding = Finding(rule, "warning", message, (), str(failure))
    source = Source(os.path.relpath(target.file), "")
    return locate_in_text(finding, Document(source, 0, 0), Span(0, 0))
