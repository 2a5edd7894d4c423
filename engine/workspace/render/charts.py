"""A Helm chart's files, and what must be known of them before helm may run."""

import io
import json
import re
import tarfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from posixpath import basename, dirname

from policycheck.engine.cluster.catalog import CRD
from policycheck.engine.cluster.schema import generated
from policycheck.engine.documents.index import manifests_of
from policycheck.engine.documents.source import Source, decode
from policycheck.engine.model.globs import is_listed, is_under, joined
from policycheck.engine.model.route import Value, all_values, items_at, text_at, value_at
from policycheck.engine.model.versions import comparable, same_text
from policycheck.engine.workspace.render.layers import leaves_of, spelt
from policycheck.engine.workspace.site import Site

CHART, LOCK, OWN_VALUES = "Chart.yaml", "Chart.lock", "values.yaml"
MAX_UNPACKED = 100 * 2**20

VALUE_USE = re.compile(r"\.Values((?:\.\w+)*)")
_REFERENCES = ("$ref", "$dynamicRef", "$recursiveRef")
_KNOWN_DIALECT = re.compile(r"https?://json-schema\.org/[\w/-]*#?")
_SECRET_KIND = re.compile(r"""(?m)^\s*kind:\s*["']?Secret\b""")
_DEEPEST_ARCHIVE = 8


class BadArchive(Exception):
    pass


class Chart:
    def __init__(self, files: Mapping[str, bytes], paths: Mapping[str, str]) -> None:
        """Both go by the names inside the chart. `paths` has those that lie in the tree."""
        self.files, self.paths = files, paths

    @classmethod
    def in_tree(cls, site: Site, folder: str) -> "Chart":
        paths = paths_of_chart(site, folder)
        return cls({name: site.tree.read(path) for name, path in paths.items()}, paths)

    @cached_property
    def metadata(self) -> Value:
        return _first_value(self.files.get(CHART, b""))

    @cached_property
    def unpacked(self) -> dict[str, bytes]:
        """Its files, with those of its archives in their place. Raises BadArchive."""
        return _with_archives_unpacked(self.files, _DEEPEST_ARCHIVE)

    @cached_property
    def templates(self) -> dict[str, str]:
        found = self.unpacked.items()
        return {name: decode(content) for name, content in found if "/templates/" in f"/{name}"}

    def mentions(self, word: str) -> bool:
        return any(word in text for text in self.templates.values())

    @cached_property
    def has_outside_schema(self) -> bool:
        """Whether helm would fetch, or read, an address that a values.schema.json names."""
        try:
            schemas = [e for n, e in self.unpacked.items() if basename(n) == "values.schema.json"]
            values = [each for schema in schemas for each in all_values(json.loads(schema or "{}"))]
        except (BadArchive, ValueError, RecursionError):
            return True
        texts = [(route[-1], value) for route, value in values if route and type(value) is str]
        return any(
            not _KNOWN_DIALECT.fullmatch(text) if key == "$schema" else not text.startswith("#")
            for key, text in texts
            if key in (*_REFERENCES, "$schema")
        )

    def lacking(self) -> Iterator[str]:
        """Yield the dependencies that are not at hand in the version that the chart asks for."""
        held: dict[str, set[str]] = {}
        for name, content in self.unpacked.items():
            if re.fullmatch(rf"charts/[^/]+/{CHART}", name):
                own = _first_value(content)
                held.setdefault(text_at(own, "name"), set()).add(spelt(value_at(own, ("version",))))
        locked = items_at(_first_value(self.files.get(LOCK, b"")), "dependencies")
        for each in dependencies_of(self.files):
            name, wanted = text_at(each, "name"), text_at(each, "version")
            if comparable(wanted) is None:
                wanted = next(
                    (text_at(e, "version") for e in locked if text_at(e, "name") == name), ""
                )
            is_fetched = "://" in (
                repository := text_at(each, "repository")
            ) and not repository.startswith("file:")
            versions = held.get(name, set())
            if not versions or (
                is_fetched
                and comparable(wanted)
                and not any(same_text(wanted, e) for e in versions)
            ):
                yield f"{name} {wanted}".strip()

    @cached_property
    def makes_secrets(self) -> bool:
        return any(_SECRET_KIND.search(text) for text in self.templates.values())

    def secret_values(self, given: Iterable[Value]) -> list[str]:
        """Return the values, given or the chart's own, that the templates of Secrets read."""
        reading = (text for text in self.templates.values() if _SECRET_KIND.search(text))
        read = {tuple(path.split(".")[1:]) for text in reading for path in VALUE_USE.findall(text)}
        return [
            spelt(leaf)
            for values in (*given, _first_value(self.files.get(OWN_VALUES, b"")))
            for route, leaf in leaves_of(values)
            if type(leaf) is not bool and any(_runs_through(route, each) for each in read if each)
        ]


def paths_of_chart(site: Site, folder: str, within: tuple[str, ...] = ()) -> dict[str, str]:
    """Return a chart's files by their names in it, with those of its `file://` dependencies."""
    tree, ignore = site.tree, joined(folder, ".helmignore")
    lines = tree.text(ignore).splitlines() if tree.is_file(ignore) else []
    left_out = [".*/", *(e.strip() for e in lines if e.strip() and not e.startswith(("#", "!")))]
    found = [*tree.files_in(folder), *tree.files_in(joined(folder, "charts"), with_ignored=True)]
    paths = {path[len(folder) :].lstrip("/"): path for path in found}
    kept = {
        name: path
        for name, path in paths.items()
        if name.startswith("charts/") or name == CHART or not is_listed(left_out, name)
    }
    described = {
        name: tree.read(kept[name]) for name in (CHART, "requirements.yaml") if name in kept
    }
    for each in dependencies_of(described):
        repository, name = text_at(each, "repository"), text_at(each, "name")
        inner = joined(folder, repository.removeprefix("file://"))
        is_local = repository.startswith("file://") and re.fullmatch(r"\w[\w.-]*", name)
        if is_local and inner not in (*within, folder) and tree.is_file(joined(inner, CHART)):
            stale = re.compile(rf"charts/{re.escape(name)}(/|-v?\d.*\.tgz$)")
            kept = {key: path for key, path in kept.items() if not stale.match(key)}
            own = paths_of_chart(site, inner, (*within, folder))
            kept |= {f"charts/{name}/{key}": path for key, path in own.items()}
    return kept


def dependencies_of(files: Mapping[str, bytes]) -> list[Value]:
    values = (_first_value(files.get(name, b"")) for name in (CHART, "requirements.yaml"))
    return [each for value in values for each in items_at(value, "dependencies")]


def api_versions(site: Site) -> list[str]:
    """Return what a cluster's discovery lists: group/version, and group/version/Kind."""
    pairs = [(version, kind) for version, kinds in generated("kinds").items() for kind in kinds]
    pairs += (pair for path in site.survey.files_with(CRD) for pair in site.survey.served_by(path))
    listed = {each for version, kind in pairs for each in (version, f"{version}/{kind}")}
    return sorted(each for each in listed if re.fullmatch(r"\w[\w./-]*", each))


def unpack(archive: bytes) -> dict[str, bytes]:
    """Return the files of a chart's archive, without its top folder. Raises BadArchive."""
    files, size = {}, 0
    try:
        with tarfile.open(fileobj=io.BytesIO(archive), mode="r:gz") as tar:
            for member in tar:
                if (size := size + member.size + tarfile.BLOCKSIZE) > MAX_UNPACKED:
                    raise BadArchive(f"it unpacks to more than {MAX_UNPACKED >> 20} MB")
                name = joined("", member.name.replace("\\", "/").partition("/")[2])
                if name.startswith("/") or is_under(name, ".."):
                    raise BadArchive(f"it holds the path {member.name}")
                if member.isfile() and name and (content := tar.extractfile(member)):
                    files[name] = content.read()
    except (tarfile.TarError, zlib.error, EOFError, OSError) as error:
        raise BadArchive(str(error)) from None
    return files


def _with_archives_unpacked(files: Mapping[str, bytes], depth: int) -> dict[str, bytes]:
    unpacked = {}
    for name, content in files.items():
        if not (name.endswith(".tgz") and basename(dirname(name)) == "charts"):
            unpacked[name] = content
            continue
        if not depth:
            raise BadArchive("its archives are nested too deep")
        inner = _with_archives_unpacked(unpack(content), depth - 1)
        unpacked |= {f"{name}/{key}": each for key, each in inner.items()}
        if sum(map(len, unpacked.values())) > MAX_UNPACKED:
            raise BadArchive(f"it unpacks to more than {MAX_UNPACKED >> 20} MB")
    return unpacked


def _first_value(content: bytes) -> Value:
    return next((each.value for each in manifests_of(Source("", decode(content)))), None)


def _runs_through(route: tuple[str | int, ...], steps: tuple[str, ...]) -> bool:
    """A subchart's values stand under its name."""
    return any(route[start : start + len(steps)] == steps for start in range(len(route)))
