"""Work out what breaks between two stored versions of a chart, each with its own values."""

from collections.abc import Collection, Iterator
from pathlib import Path

from policycheck.engine.check.checker import Checker
from policycheck.engine.documents.helm_output import by_template
from policycheck.engine.documents.source import Origin, Source, decode
from policycheck.engine.model.report import Violation
from policycheck.engine.model.route import text_at
from policycheck.engine.model.versions import same_text
from policycheck.engine.workspace.remote.archives import BadArchive, unpack
from policycheck.engine.workspace.render.charts import Chart
from policycheck.engine.workspace.render.programs import Builder, Job
from policycheck.engine.workspace.texts import workspace_of


def computed_changes(
    checker: Checker, store: Path, names: Collection[str], versions: tuple[str, str]
) -> list[Violation] | None:
    """Return None if the store lacks one of the two. `names` are those that the chart may have."""
    charts = [each for each in _charts_in(store) if text_at(each.metadata, "name") in names]
    old, new = (
        next((e for e in charts if same_text(text_at(e.metadata, "version"), version)), None)
        for version in versions
    )
    if old is None or new is None:
        return None
    kubernetes = checker.settings.assumed_versions | checker.settings.stated_versions
    before, after = (_rendered(each, kubernetes["kubernetes"]) for each in (old, new))
    report = checker.check(workspace_of(after, before, may_be_empty=True, is_final=True))
    return [each for each in report.violations if each.change is not None]


def _charts_in(store: Path) -> Iterator[Chart]:
    for file in sorted(store.glob("sha256-*")):
        try:
            yield Chart(unpack(file.read_bytes()), {})
        except BadArchive:  # a schema, or a manifest
            continue


def _rendered(chart: Chart, kubernetes: str) -> list[Source]:
    """A chart that cannot be rendered without values still has its CRDs."""
    builder = Builder()
    texts = {name: decode(each) for name, each in chart.unpacked.items() if "/crds/" in f"/{name}"}
    if helm := builder.program("helm"):
        command = [helm, "template", "release", "./chart", f"--kube-version={kubernetes}"]
        command += ["--skip-schema-validation", "--skip-tests"]
        job = Job(command, {f"chart/{name}": each for name, each in chart.files.items()})
        printed = by_template(builder.output(job).text)
        texts |= {name.partition("/")[2]: text for name, text in printed.items() if name}
    return [Source(name, text, Origin.FOUND) for name, text in texts.items()]
