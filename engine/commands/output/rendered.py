"""What would be deployed: as one YAML stream, or as a list of sets and targets."""

import io
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

from ruamel.yaml import YAML

from policycheck.engine.documents import secrets
from policycheck.engine.documents.index import is_object, manifests_of
from policycheck.engine.documents.locating import hidden_from
from policycheck.engine.documents.origins import Rendered
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.model.route import Route, Value, text_at
from policycheck.engine.model.wording import counted, printable
from policycheck.engine.workspace.model import ClusterSet, Role, Workspace

_PLAIN = "plain files"


def as_stream(workspaces: Sequence[Workspace]) -> Iterator[str]:
    for each in (each for workspace in workspaces for each in workspace.sets):
        given_to: dict[tuple[str, str], set[str]] = defaultdict(set)
        for built in (e.source for e in each.entries if isinstance(e.source, Rendered)):
            long_ones = (text for text in built.map.secrets if len(text) > 4)
            given_to[_identity(built.destination.declared_by)].update(long_ones)
        for manifest in _deployed(each):
            source = manifest.document.source
            target = source.destination.target or _PLAIN
            yield f"---\n# {printable(f'{source.name} ({target}, set {each.name})')}\n"
            yield _as_yaml(_masked(manifest, given_to[_identity(manifest.value)]))


def listing(workspaces: Sequence[Workspace]) -> Iterator[str]:
    sets = (each for workspace in workspaces for each in workspace.sets)
    for each in sorted(sets, key=lambda each: each.name):
        counts = Counter(e.document.source.destination.target or _PLAIN for e in _deployed(each))
        if names := sorted({*each.targets, *counts}):
            yield f"{printable(each.name)}\n"
        for name in names:
            failure = each.targets.get(name)
            state = f"not built: {failure}" if failure else counted(counts[name], "object")
            yield f"  {printable(f'{name}: {state}')}\n"


def _deployed(cluster: ClusterSet) -> Iterator[Manifest]:
    applied = (each.source for each in cluster.entries if each.role is Role.APPLIED)
    return (each for source in applied for each in manifests_of(source) if is_object(each.value))


def _identity(value: Value) -> tuple[str, str]:
    return text_at(value, "kind"), text_at(value, "metadata", "name")


def _masked(manifest: Manifest, feeding: set[str]) -> Value:
    """A Secret shows only its public fields. Elsewhere, what is from one or feeds one is hidden."""
    found = dict(secrets.secrets_in(manifest.value))
    public = {(*at, *route) for at, each in found.items() for route in secrets.public_routes(each)}
    hidden = set() if secrets.is_secret(manifest.value) else hidden_from(manifest) | feeding

    def masked(value: Value, route: Route, is_secret: bool) -> Value:
        is_secret = (is_secret or route in found) and route not in public
        if type(value) is dict:
            return {
                secrets.masked_key(key) if is_secret else key: masked(
                    inner, (*route, key), is_secret
                )
                for key, inner in value.items()
            }
        if type(value) is list:
            return [masked(inner, (*route, at), is_secret) for at, inner in enumerate(value)]
        return secrets.MASK if is_secret and value is not None else _without(hidden, value)

    return masked(manifest.value, (), False)


def _without(hidden: Collection[str], value: Value) -> Value:
    if type(value) is str:
        return secrets.masked(value, hidden)
    return secrets.MASK if type(value) in (int, float) and str(value) in hidden else value


def _as_yaml(value: Value) -> str:
    yaml = YAML(typ="safe", pure=True)
    yaml.version = (1, 1)  # kubectl's, in which `yes` needs quotes
    yaml.default_flow_style, yaml.width = False, 1_000_000
    yaml.representer.sort_base_mapping_type_on_output = False
    out = io.StringIO()
    yaml.dump(value, out)
    return out.getvalue().removeprefix("%YAML 1.1\n---\n")
