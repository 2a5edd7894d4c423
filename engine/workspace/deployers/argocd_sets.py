"""Argo CD's ApplicationSets: make the Applications that their generators give."""

import json
import re
from collections.abc import Callable, Collection, Iterator
from posixpath import basename, dirname

from policycheck.engine.documents.origins import Place, Rendered
from policycheck.engine.documents.splitting import Document, Manifest
from policycheck.engine.model.globs import matches_exactly
from policycheck.engine.model.route import (
    ABSENT,
    Route,
    Value,
    entries_at,
    items_at,
    text_at,
    value_at,
)
from policycheck.engine.workspace.deployers.argocd import APPLICATION, application
from policycheck.engine.workspace.deployers.context import Context, name_for
from policycheck.engine.workspace.render.helm import ChartTarget
from policycheck.engine.workspace.render.kustomize import OverlayTarget
from policycheck.engine.workspace.render.layers import leaves_of, spelt
from policycheck.engine.workspace.targets import Declaration, Target, Unfollowed

APPLICATION_SET = ("argoproj.io", "ApplicationSet")
MOST_APPLICATIONS = 10_000

Parameters = dict[str, Value]

_ACTION = re.compile(r"\{\{-?\s*(.*?)\s*-?\}\}")
_WORD = re.compile(r'"(?:\\.|[^"\\])*"|[^\s|]+|\|')
_FUNCTIONS: dict[str, Callable[..., Value]] = {
    "index": lambda value, *steps: value_at(value, steps),
    "default": lambda fallback, value: fallback if value is ABSENT or not value else value,
    "lower": str.lower,
    "upper": str.upper,
    "toString": spelt,
    "base": basename,
    "dir": dirname,
    "normalize": lambda text: _normalized(text),
    "trimPrefix": lambda prefix, text: text.removeprefix(prefix),
    "trimSuffix": lambda suffix, text: text.removesuffix(suffix),
    "replace": lambda old, new, text: text.replace(old, new),
}


class _CannotFollow(Exception):
    pass


def application_set(
    context: Context, manifest: Manifest, file: str, parent: Target | None
) -> Iterator[Target]:
    spec = entries_at(manifest.value, "spec")
    set_name = parent.declared.set_name if parent else context.set_for(file)
    for index, generator in enumerate(items_at(spec, "generators")):
        try:
            if "templatePatch" in spec or any(
                "template" in entries_at(generator, key) for key in entries_at(generator)
            ):
                raise _CannotFollow("it patches its template, which is not followed")
            generated = _parameters(context, generator, spec.get("goTemplate") is True)
        except _CannotFollow as reason:
            name = name_for(manifest, set_name, f", generator {index + 1}")
            declared = Declaration(
                name, file, set_name, manifest, ("spec", "generators", index), parent
            )
            yield Unfollowed(context.site, declared, str(reason))
            continue
        for parameters in generated:
            filled = _filled(entries_at(spec, "template"), parameters)
            elements = items_at(generator, "list", "elements")
            own = (n for n, each in enumerate(elements) if each is parameters)
            at = next((("spec", "generators", index, "list", "elements", n) for n in own), None)
            made = _as_application(filled, manifest, at)
            for target in application(context, made, file, parent):
                source = value_at(made.value, target.declared.route[:-1])
                is_open = "{{" in str([entries_at(source, key) for key in ("helm", "kustomize")])
                is_built = isinstance(target, ChartTarget | OverlayTarget)
                why = "its template has actions that cannot be worked out offline"
                yield (
                    Unfollowed(context.site, target.declared, why)
                    if is_open and is_built
                    else target
                )


def _parameters(context: Context, generator: Value, is_go: bool) -> list[Parameters]:
    """Raises _CannotFollow."""
    found: list[Parameters]
    if "list" in entries_at(generator) and "elementsYaml" not in entries_at(generator, "list"):
        found = [each for each in items_at(generator, "list", "elements") if type(each) is dict]
    elif git := entries_at(generator, "git"):
        found = list(_of_git(context, git, is_go))
    elif len(pair := items_at(generator, "matrix", "generators")) == 2:
        found = [
            second | first
            for first in _parameters(context, pair[0], is_go)
            for second in _parameters(context, _filled(pair[1], first), is_go)
        ]
    else:
        kind = next((key for key in entries_at(generator) if key != "selector"), "empty")
        raise _CannotFollow(f"its {kind} generator cannot be followed offline")
    if len(found) > MOST_APPLICATIONS:
        raise _CannotFollow(f"it makes more than {MOST_APPLICATIONS:,} Applications")
    return [each for each in found if _is_selected(entries_at(generator, "selector"), each)]


def _of_git(context: Context, git: Value, is_go: bool) -> Iterator[Parameters]:
    site, is_files = context.site, "files" in git
    rules = items_at(git, "files" if is_files else "directories")
    candidates: Collection[str] = site.tree.paths
    if not is_files:
        folders = {
            path[:end] for path in site.tree.paths for end, sign in enumerate(path) if sign == "/"
        }
        candidates = sorted(each for each in folders if "/." not in f"/{each}")

    def is_listed(path: str, excluded: bool) -> bool:
        patterns = (
            text_at(e, "path") for e in rules if (value_at(e, ("exclude",)) is True) == excluded
        )
        return any(matches_exactly(each, path) for each in patterns)

    paths = [path for path in candidates if is_listed(path, False) and not is_listed(path, True)]
    address, revision = text_at(git, "repoURL"), text_at(git, "revision")
    if not context.is_this_repository(address, paths[0] if paths else "", revision):
        raise _CannotFollow("its git generator reads another repository")
    for path in paths:
        about = _about(
            dirname(path) if is_files else path, basename(path) if is_files else "", is_go
        )
        prefix = text_at(git, "pathParamPrefix")
        about = {prefix: about} if prefix else about
        written = [each.value for each in site.manifests(path)[:1]] if is_files else []
        contents = written[0] if written and type(written[0]) is list else written or [{}]
        for each in (each for each in contents if type(each) is dict):
            parameters = each | about
            yield parameters | {
                "values": _filled(entries_at(git, "values"), parameters) or each.get("values")
            }


def _about(folder: str, file: str, is_go: bool) -> Parameters:
    names = {"basename": basename(folder), "filename": file}
    names |= {f"{key}Normalized": _normalized(name) for key, name in names.items()}
    if is_go:
        return {"path": {"path": folder, "segments": folder.split("/"), **names}}
    segments = {f"path[{number}]": name for number, name in enumerate(folder.split("/"))}
    return {"path": folder, **segments, **{f"path.{key}": name for key, name in names.items()}}


def _normalized(name: str) -> str:
    return re.sub(r"[^a-z0-9.-]", "-", name.lower()).strip("-.")


def _flat(parameters: Parameters) -> dict[str, str]:
    return {".".join(map(str, route)): spelt(each) for route, each in leaves_of(parameters)}


def _is_selected(selector: Value, parameters: Parameters) -> bool:
    labels = _flat(parameters) if selector else {}

    def holds(term: Value) -> bool:
        value, operator = labels.get(text_at(term, "key")), text_at(term, "operator")
        is_met = value is not None if "Exist" in operator else value in items_at(term, "values")
        return is_met != ("Not" in operator)

    return entries_at(selector, "matchLabels").items() <= labels.items() and all(
        map(holds, items_at(selector, "matchExpressions"))
    )


def _filled(template: Value, parameters: Parameters) -> Value:
    """An action that cannot be worked out stays as it is written."""
    flat = _flat(parameters)

    def action(found: re.Match[str]) -> str:
        value = flat[found[1]] if found[1] in flat else _pipeline(found[1], parameters)
        return found[0] if value is ABSENT or type(value) in (dict, list) else spelt(value)

    def fill(value: Value) -> Value:
        if type(value) is dict:
            return {fill(key): fill(inner) for key, inner in value.items()}
        if type(value) is list:
            return list(map(fill, value))
        return _ACTION.sub(action, value) if type(value) is str else value

    return fill(template)


def _pipeline(text: str, parameters: Parameters) -> Value:
    """Work out Go's plainest pipelines, such as `index .path.segments 1 | lower`."""

    def operand(word: str) -> Value:
        if word.startswith("."):
            return value_at(parameters, tuple(filter(None, word.split("."))))
        return json.loads(word)

    piped: list[Value] = []
    try:
        for stage in " \0".join(_WORD.findall(text)).split(" \0| \0"):
            first, *rest = stage.split(" \0")
            piped = [
                _FUNCTIONS[first](*map(operand, rest), *piped)
                if first in _FUNCTIONS or rest
                else operand(first)
            ]
    except (KeyError, TypeError, ValueError, AttributeError):
        return ABSENT
    return piped[0]


def _as_application(filled: Value, owner: Manifest, element: Route | None) -> Manifest:
    metadata = entries_at(filled, "metadata") | {
        "namespace": text_at(owner.value, "metadata", "namespace")
    }
    value = {"apiVersion": owner.value["apiVersion"], "kind": APPLICATION[1], "metadata": metadata}
    value["spec"] = entries_at(filled, "spec")
    source = owner.document.source
    made = Rendered(source.name, "", source.place, source.destination, _TemplateMap(owner, element))
    return Manifest(value, Document(made, 0, 0))


class _TemplateMap:
    secrets = ()

    def __init__(self, owner: Manifest, element: Route | None) -> None:
        """`element` is the route of the list's element that the Application is made from."""
        self._owner, self._element = owner, element

    def edited_at(self, manifest: Manifest, route: Route) -> Place:
        at: Route = ("spec", "template", *route)
        action = _ACTION.fullmatch(text_at(self._owner.value, *at))
        if action and self._element:
            given = (*self._element, *action[1].removeprefix(".").split("."))
            at = at if value_at(self._owner.value, given) is ABSENT else given
        return Place(self._owner, at)

    def written_as(self, manifest: Manifest) -> Manifest:
        return self._owner

    def is_unknown(self, manifest: Manifest, route: Route) -> bool:
        return False
