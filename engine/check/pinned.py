"""Judge the pins among the files under check as they stand, whether they have moved or not."""

from policycheck.engine.check.tally import Located, Tally
from policycheck.engine.evaluation.sets import ObjectSet
from policycheck.engine.model.findings import Finding
from policycheck.engine.model.report import VersionUsed
from policycheck.engine.model.versions import comparable
from policycheck.engine.policy.settings import Settings
from policycheck.engine.upgrades.checking import located
from policycheck.engine.upgrades.formats import Formats
from policycheck.engine.upgrades.needs import unmet_needs
from policycheck.engine.upgrades.pins import Found
from policycheck.engine.workspace.members import pinning_known
from policycheck.engine.workspace.model import ClusterSet

UNMET = "upgrade/needs"


def judge_pins(
    cluster: ClusterSet, members: ObjectSet, formats: Formats, settings: Settings, tally: Tally
) -> None:
    beside = pinning_known(cluster.entries, formats)
    pins = [e for e in Found(beside, formats).pins if e.component in formats.library.components]
    for pin in pins:
        assert pin.source
        if comparable(pin.version) is None:
            where = f"cannot be read at {str(pin.sites[0]).rpartition(':')[0]}"
            tally.versions.add(
                VersionUsed(component=pin.component, version=pin.version, source=where)
            )
            continue
        profile = members.around.profile_of(pin.source)
        known = {name: each for name, each in profile.versions.items() if profile.knows(name)}
        for component, need in unmet_needs(formats.library, known) if settings.wants(UNMET) else ():
            is_here = any(each.component == component for each in pins)
            if pin.component == (component if is_here else need.component):
                has = profile.components[need.component]
                message = (
                    f"{component} {known[component]} needs {need.component} {need.range}, "
                    f"not {has.version} ({has.source})"
                )
                finding = Finding(UNMET, "error", message, pin.sites[0].route, need.reason or None)
                tally.found.append(Located(located(finding, pin.sites[0])))
