"""All policies of a run: the built-in packs, and what stands under `--policy`."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from typing import Literal

from policycheck.engine.cel.environment import Definition
from policycheck.engine.cluster.catalog import CRD, Catalog, Kind, KindDeclaration
from policycheck.engine.documents.files import read_bytes
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.model.errors import PolicyError
from policycheck.engine.model.route import Route, Value
from policycheck.engine.policy.building import build_admission_kind, build_place, build_rule
from policycheck.engine.policy.data import read_data
from policycheck.engine.policy.discovery import built_in_files, user_files
from policycheck.engine.policy.entries import Entry, cel_source, default_entries, rule_entries
from policycheck.engine.policy.files import PolicyFile, PolicySource
from policycheck.engine.policy.loading import Loaded, load
from policycheck.engine.policy.model import AdmissionKind, Policy, Rule
from policycheck.engine.policy.places import Place
from policycheck.engine.policy.selectors import Selector, as_tuple


class Library:
    """A user's rule, `let`, function or param replaces a built-in one of the same full name."""

    def __init__(self, files: Sequence[PolicyFile], given: Sequence[Manifest] = ()) -> None:
        self.files = [file for file in files if not file.spec.is_foreign]
        self.record_files = [f for f in files if {"upgrades", "replaces"} & set(f.spec.body_keys)]
        self.pin_files = [file for file in files if "pins" in file.spec.body_keys]
        self.given = list(given)
        self.policies: dict[str, Policy] = {}
        self.assumed_versions: dict[str, str] = {}
        self.components: dict[str, str] = {}
        """Each name and alias of a component, with the name that it stands for."""
        self.rule_files: dict[str, PolicyFile] = {}
        """The id of each rule, with the file that holds it."""
        self._built: dict[tuple[PolicyFile, Route], list[Rule]] = {}
        self._own_kinds = {f.spec.name for f in files if f.spec.kinds and not f.is_built_in}
        for file in self.files:
            self._add(file)
        for component in filter(None, (file.spec.component for file in files)):
            self.components.setdefault(component, component)
        for file in self.files:
            policy = self.policies[file.spec.name]
            for used in filter(None, map(self.policies.get, file.spec.uses)):
                policy.uses.append(used)
                policy.let_sources = used.let_sources | policy.let_sources
                policy.functions = used.functions | policy.functions

    @cached_property
    def places(self) -> list[Place]:
        return [each for each in self._all_places if not each.is_fallback]

    @cached_property
    def fallback_places(self) -> list[Place]:
        return [each for each in self._all_places if each.is_fallback]

    @cached_property
    def admission_kinds(self) -> list[AdmissionKind]:
        return [
            build_admission_kind(each, self._of(file))
            for file in sorted(self.files, key=lambda each: each.is_built_in)  # the user's first
            for each in file.spec.admission
        ]

    @cached_property
    def _all_places(self) -> list[Place]:
        return [
            build_place(Entry("place", place, ("parts", part, index)), part, file, self._of(file))
            for file in self.files
            for part, places in file.spec.parts.items()
            for index, place in enumerate(places)
        ]

    @cached_property
    def selectors(self) -> list[Selector]:
        """Those of all places, rules and defaults, each once."""
        of_files = (each for file in self.files for own in file.selectors.values() for each in own)
        return list(dict.fromkeys([*(place.selector for place in self._all_places), *of_files]))

    @cached_property
    def kinds(self) -> list[KindDeclaration]:
        return [
            KindDeclaration(
                api_version,
                kind["kind"],
                kind.get("plural"),
                kind.get("scope") != "Cluster",
                file.spec.name,
                kind["schema"],
                file.folder,
                file.name,
                tuple(kind.get("exhaustiveFor", {}).items()),
                kind.get("rewritten", False),
            )
            for file in self.files
            for kind in file.spec.kinds
            for api_version in as_tuple(kind["apiVersion"])
        ]

    @cached_property
    def own_words(self) -> set[str]:
        """Those in the user's policies. They include each kind that one asks a set for."""
        texts = (file.document.text for file in self.files if not file.is_built_in)
        return {word for text in texts for word in re.findall(r"\w+", text)}

    @property
    def packs_digest(self) -> bytes:
        return _packs().digest

    def new_catalog(self, standing: Sequence[Manifest] | None = None) -> Catalog:
        """Return the kinds of the server, of the policies, and of the CRDs that stand."""
        read = next((file.read for file in self.files if not file.is_built_in), read_bytes)
        catalog = Catalog(self.kinds, lambda name: read_data(name, read))
        for each in self.given if standing is None else standing:
            if each.value["kind"] == CRD:
                catalog.add_crd(each.value)
        return catalog

    def conditions(self, key: Literal["skip", "recreate", "apply"]) -> list[Place]:
        """Return these entries, each with its reason or its way in place of a part."""
        return [
            build_place(
                Entry("condition", each, (key, index)),
                each.get("reason") or each["way"],
                file,
                self._of(file),
            )
            for file in sorted(self.files, key=lambda each: each.is_built_in)  # the user's first
            for index, each in enumerate(getattr(file.spec, key))
        ]

    def rules_in(self, file: PolicyFile, route: Route = ("rules",)) -> list[Rule]:
        """Return the rules of one list: the file's own, its `defaults`, or an upgrade record's."""
        if (file, route) not in self._built:
            policy, value = self.policies[file.spec.name], file.value
            written = (
                default_entries(value) if route == ("defaults",) else rule_entries(value, route)
            )
            rules = (build_rule(entry, file, policy) for entry in written)
            self._built[file, route] = [r for r in rules if self.rule_files.get(r.id, file) is file]
        return self._built[file, route]

    def is_packaged(self, kind: Kind) -> bool:
        """Whether a kind's schema comes with policycheck, as opposed to from the user."""
        return kind.is_built_in or (kind.owner != "crd" and kind.owner not in self._own_kinds)

    def is_enabled(self, rule_id: str) -> bool:
        return bool(self.rule_files[rule_id].spec.enabled[rule_id.partition("/")[2]])

    def _of(self, file: PolicyFile) -> Policy:
        return self.policies[file.spec.name]

    def _add(self, file: PolicyFile) -> None:
        spec = file.spec
        name = spec.name
        policy = self.policies.get(name) or self.policies.setdefault(name, Policy(name))
        for key, param in spec.params.items():
            policy.params[key] = _default_of(param)
        for key, source in spec.let.items():
            policy.let_sources[key] = cel_source(source)
        for key, function in spec.functions.items():
            parameters = tuple(function.get("params", ()))
            policy.functions[key] = Definition(parameters, cel_source(function["body"]))
        self.assumed_versions.update(spec.versions)
        needed = (name for each in spec.needs for name in each["components"])
        for required in (*spec.versions, *spec.required_components, *needed):
            self.components.setdefault(required, required)
        if component := spec.component:
            names = (component, *spec.aliases)
            if file in self.record_files:  # a record under any name replaces the component's
                component = next(filter(None, map(self.components.get, names)), component)
            self.components.update(dict.fromkeys(names, component))
            policy.components.add(component)
        self.rule_files.update((f"{name}/{rule_id}", file) for rule_id in spec.enabled)


def load_library(paths: Iterable[str] = ()) -> Library:
    """Raises PolicyError and UsageError."""
    return library_of(user_files(paths))


def library_of(stored: Sequence[PolicySource]) -> Library:
    packs = _packs()
    if not stored:
        return Library(packs.files)
    own = load(stored, lambda files: _verify(files, packs.files), packs.digest)
    return Library([*packs.files, *own.files], own.given)


@cache
def _packs() -> Loaded:
    return load(built_in_files(), lambda files: _verify(files, []))


def _verify(files: list[PolicyFile], beside: list[PolicyFile]) -> None:
    from policycheck.engine.policy.references import faults_of_reference

    library = Library([*beside, *files])
    own = [file for file in files if not file.spec.is_foreign]
    if faults := set(faults_of_reference(own, library.policies, library.places)):
        raise PolicyError(sorted(faults, key=lambda fault: fault[:4]))


def _default_of(param: Value) -> Value:
    is_described = type(param) is dict and "default" in param
    return (
        param["default"] if is_described and param.keys() <= {"default", "description"} else param
    )
