"""Ask the server what `kubectl apply` would be told, without starting kubectl for each input."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from http.client import RemoteDisconnected
from typing import Any, NamedTuple
from urllib.parse import quote

import apiserver
from apiserver import Json, Reply, Server, ServerError, api_root, wait_for

from agreement.manifests import CRD, as_yaml
from agreement.patches import PatchError, has_namesakes, merge_patch, strategic_patch
from agreement.shapes import Shape, shape_of

LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"
_FLAGS = {
    "service-cluster-ip-range": "10.96.0.0/16,fd00:10:96::/108",
    # A stored webhook must never be called.
    "disable-admission-plugins": "MutatingAdmissionWebhook,ValidatingAdmissionWebhook",
    "profiling": "false",
}
# What the seeds' pods refer to.
_STANDING: tuple[Json, ...] = (
    {"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass", "value": 1000},
    {"apiVersion": "node.k8s.io/v1", "kind": "RuntimeClass", "handler": "runc"},
)
_CLASSES = "/apis/storage.k8s.io/v1/storageclasses"
_CLASS: Json = {"provisioner": "disk.example.com", "allowVolumeExpansion": True}
_CLASS_ANNOTATION = "volume.beta.kubernetes.io/storage-class"
_IS_DEFAULT = {"storageclass.kubernetes.io/is-default-class": "true"}
_STRICT = "?fieldValidation=Strict&fieldManager=kubectl-client-side-apply"
_AS_MANAGER = "?fieldValidation=Strict&fieldManager=kubectl"
_DRY_RUN = f"{_STRICT}&dryRun=All"


class Refusal(NamedTuple):
    status: int
    """The HTTP status, or 0 if kubectl refuses the file by itself."""
    message: str


class NotStored(ServerError):
    """The server refused an object that was to be the old state."""


class _ClientError(Exception):
    pass


class Cluster:
    def __init__(self, server: Server, crds: Sequence[Json], is_server_side: bool) -> None:
        self._server, self.is_server_side = server, is_server_side
        self._custom = {crd["spec"]["group"] for crd in crds}
        self._resources: dict[str, list[Json]] = {}
        self._openapi: dict[str, Json] = {}
        self._provided: set[tuple[str, str]] = set()
        self.version: str = server.must("GET", "/version")["gitVersion"]
        for obj in (*crds, *({"metadata": {"name": "standing"}} | each for each in _STANDING)):
            server.create(obj)
        default = {"name": "standing", "annotations": _IS_DEFAULT}
        server.must("POST", _CLASSES, _CLASS | {"metadata": default})
        self._groups = {"v1"} | {
            version["groupVersion"]
            for group in server.must("GET", "/apis")["groups"]
            for version in group["versions"]
        }

    def shape(self, obj: Json) -> Shape:
        version, kind = obj["apiVersion"], obj["kind"]

        def is_published() -> bool:
            if version not in self._openapi or not shape_of(self._openapi[version], kind).name:
                reply = self._server.call("GET", f"/openapi/v3{api_root(version)}")
                self._openapi[version] = {"components": {"schemas": {}}} | reply.body
            return bool(shape_of(self._openapi[version], kind).name)

        wait_for(f"the OpenAPI of {kind}", is_published)
        return shape_of(self._openapi[version], kind)

    def try_create(self, obj: Json) -> Refusal | None:
        try:
            url, sent = self._prepare(obj)
        except _ClientError as error:
            return Refusal(0, str(error))
        return self._create(url, sent, "&dryRun=All")

    def try_update(self, obj: Json, stored: Json, shape: Shape) -> Refusal | None:
        if self.is_server_side:
            return self.try_create(obj)  # it is the same request
        last = json.loads(stored["metadata"]["annotations"][LAST_APPLIED])
        if has_namesakes(last, shape) or has_namesakes(obj, shape):
            return self.ask_kubectl(obj)
        try:
            url, sent = self._prepare(obj)
            if obj["apiVersion"].partition("/")[0] in self._custom:
                media, patch = "merge-patch", merge_patch(last, sent, stored)
            else:
                media, patch = "strategic-merge-patch", strategic_patch(last, sent, stored, shape)
        except (_ClientError, PatchError) as error:
            return Refusal(0, str(error))
        target = f"{url}/{quote(obj['metadata']['name'])}{_DRY_RUN}"
        return self._ask("PATCH", target, patch, f"application/{media}+json")

    def ask_kubectl(self, obj: Json) -> Refusal | None:
        with suppress(_ClientError):
            self._prepare(obj)  # for its namespace
        done = self._server.apply(
            as_yaml(obj), "--dry-run=server", *["--server-side"] * self.is_server_side
        )
        return Refusal(0, done.stderr.strip()) if done.returncode else None

    @contextmanager
    def holding(self, obj: Json) -> Iterator[Json]:
        """Apply `obj` for real, give it as stored, and remove it afterwards."""
        server = self._server
        url, sent = self._prepare(obj)
        if refusal := self._create(url, sent, ""):
            raise NotStored(refusal.message)
        url += f"/{quote(obj['metadata']['name'])}"
        if obj["kind"] == CRD:  # its controllers write to it for a moment
            wait_for(url, lambda: server.must("GET", url)["status"].get("conditions"))
        with self._bound(url) if obj["kind"] == "PersistentVolumeClaim" else nullcontext():
            yield server.must("GET", url)

        def is_gone() -> bool:
            server.call("DELETE", f"{url}?gracePeriodSeconds=0")
            # No controller runs that would take the finalizers off.
            left = server.call("PATCH", url, {"metadata": {"finalizers": None}})
            if obj["kind"] == "Namespace" and left.status == 200:
                server.call("PUT", f"{url}/finalize", left.body | {"spec": {}})
            return server.call("GET", url).status == 404

        wait_for(f"the removal of {url}", is_gone)

    @contextmanager
    def _bound(self, url: str) -> Iterator[None]:
        """Bind a claim, as a cluster's controllers would. Its class allows expansion."""
        server = self._server
        claim = server.must("GET", url)
        spec, size = claim["spec"], claim["spec"]["resources"]["requests"]["storage"]
        server.must("PATCH", url, {"spec": {"volumeName": spec.get("volumeName", "provisioned")}})
        status = {"phase": "Bound", "capacity": {"storage": size}}
        server.must("PATCH", f"{url}/status", {"status": status})
        annotations = claim["metadata"].get("annotations", {})
        name = annotations.get(_CLASS_ANNOTATION, spec.get("storageClassName"))
        is_made = server.call("POST", _CLASSES, _CLASS | {"metadata": {"name": name}}).status < 300
        if is_made:
            larger = {"spec": {"resources": {"requests": {"storage": "7Ei"}}}}
            wait_for(name, lambda: server.call("PATCH", f"{url}?dryRun=All", larger).status != 403)
        yield
        if is_made:
            server.must("DELETE", f"{_CLASSES}/{name}")

    def _create(self, url: str, sent: Json, query: str) -> Refusal | None:
        if not self.is_server_side:
            return self._ask("POST", url + _STRICT + query, _without_nulls(sent))
        target = f"{url}/{quote(sent['metadata']['name'])}{_AS_MANAGER}{query}"
        return self._ask("PATCH", target, sent, "application/apply-patch+yaml")

    def _ask(self, method: str, url: str, body: Json, media: str = "") -> Refusal | None:
        for _ in range(2):  # once may be an idle connection that was closed
            with suppress(RemoteDisconnected):
                return _refusal(self._server.call(method, url, body, media))
        return Refusal(500, "the server's handler panics on this request")

    def _prepare(self, obj: Json) -> tuple[str, Json]:
        """Do what kubectl does to a file: find its URL, set its namespace and annotate it."""
        resource, sent = self._resource_of(obj), json.loads(json.dumps(obj), parse_float=_number)
        metadata = sent.get("metadata")
        if not isinstance(metadata, dict) or not metadata.get("name"):
            raise _ClientError("resource name may not be empty")
        name, namespace = metadata["name"], metadata.pop("namespace", None)
        annotations = {} if metadata.get("annotations") is None else metadata["annotations"]
        if not isinstance(annotations, dict) or not all(
            isinstance(each, str | None) for each in (name, namespace, *annotations.values())
        ):
            raise _ClientError("unable to decode metadata")
        if name in (".", "..") or "/" in name or "%" in name:
            raise _ClientError("invalid resource name")
        url = api_root(obj["apiVersion"])
        if resource["namespaced"]:
            metadata["namespace"] = namespace = namespace or "default"
            url += f"/namespaces/{quote(namespace, safe='')}"
            self._provide("/api/v1/namespaces", namespace)
            if obj["kind"] == "Pod" and isinstance(spec := obj.get("spec"), dict):
                account = spec.get("serviceAccountName") or spec.get("serviceAccount") or "default"
                self._provide(f"{url}/serviceaccounts", str(account))
        if self.is_server_side:
            return f"{url}/{resource['name']}", sent
        metadata["annotations"] = {key: text or "" for key, text in annotations.items()}
        metadata["annotations"][LAST_APPLIED] = apiserver.as_go_writes(sent)
        return f"{url}/{resource['name']}", sent

    def _resource_of(self, obj: Json) -> Json:
        version = obj.get("apiVersion")
        if isinstance(version, str) and version in self._groups:
            if version not in self._resources:
                self._resources[version] = self._server.resources(version)
            for resource in self._resources[version]:
                if resource["kind"] == obj.get("kind"):
                    return resource
        raise _ClientError("no matches for this kind in this version")

    def _provide(self, collection: str, name: str) -> None:
        """Every namespace and service account that can exist does."""
        if (collection, name) not in self._provided:
            self._provided.add((collection, name))
            self._server.call("POST", collection, {"metadata": {"name": name}})


@contextmanager
def start(crds: Sequence[Json], is_server_side: bool = False) -> Iterator[Cluster]:
    with apiserver.start(_FLAGS) as server:
        yield Cluster(server, crds, is_server_side)


def _refusal(reply: Reply) -> Refusal | None:
    if reply.status in (401, 429, 503, 504):
        raise ServerError(f"the server gave no verdict: {reply.body.get('message', reply.status)}")
    if reply.body.get("reason") == "AlreadyExists":
        return None  # it has passed validation, and kubectl would make it an update
    return None if reply.status < 300 else Refusal(reply.status, reply.body.get("message", ""))


def _number(text: str) -> float:
    """kubectl sends 2.0 as 2."""
    return int(number) if (number := float(text)).is_integer() else number


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(inner) for key, inner in value.items() if inner is not None}
    return [_without_nulls(item) for item in value] if isinstance(value, list) else value
