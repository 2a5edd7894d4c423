"""Run a throw-away kube-apiserver on loopback, and call it.

etcd and kube-apiserver must be on PATH, and kubectl for `Server.apply`:

    micromamba create -p DIR -c conda-forge kubernetes-server=1.34 kubernetes-client=1.34 etcd
"""

import http.client
import json
import os
import secrets
import shutil
import socket
import ssl
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

Json = dict[str, Any]

HOST = "127.0.0.1"
ADMISSION = "/apis/admissionregistration.k8s.io/v1"


class ServerError(Exception):
    """The server could not be started, or refused what was meant to set it up."""


class Reply(NamedTuple):
    status: int
    body: Json
    warnings: str


class Server:
    """A running server, reached as its administrator over one connection, so from one thread."""

    def __init__(self, home: Path, port: int, token: str) -> None:
        self.home = home
        self.port = port
        self.token = token
        self._connection: http.client.HTTPSConnection | None = None
        self._last_used = 0.0

    def call(self, method: str, url: str, body: Json | None = None, media: str = "") -> Reply:
        """Send one request. The body of a PATCH is a JSON merge patch, unless `media` says else."""
        if time.monotonic() - self._last_used > 30:
            self.disconnect()  # before the server does
        self._last_used = time.monotonic()
        if self._connection is None:
            tls = ssl.create_default_context(cafile=self.home / "apiserver.crt")
            self._connection = http.client.HTTPSConnection(HOST, self.port, context=tls, timeout=90)
        media = media or f"application/{'merge-patch+json' if method == 'PATCH' else 'json'}"
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": media}
        payload = None if body is None else as_go_writes(body).encode()
        try:
            self._connection.request(method, url, payload, headers)
            response = self._connection.getresponse()
            data = response.read()
        except (OSError, http.client.HTTPException):
            self.disconnect()
            raise
        parsed = json.loads(data) if data.startswith(b"{") else {}
        return Reply(response.status, parsed, response.getheader("Warning", ""))

    def must(self, method: str, url: str, body: Json | None = None) -> Json:
        """Send a request that has to succeed, and return the answer's body."""
        reply = self.call(method, url, body)
        if reply.status >= 300:
            raise ServerError(f"{method} {url}: {reply.body.get('message', reply.status)}")
        return reply.body

    def disconnect(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    def apply(self, text: str, *flags: str) -> subprocess.CompletedProcess[str]:
        """Run `kubectl apply --validate=strict` on exactly this text."""
        return self.kubectl(text, "apply", *flags)

    def kubectl(self, text: str, verb: str, *flags: str) -> subprocess.CompletedProcess[str]:
        (self.home / "input.yaml").write_bytes(text.encode())
        shutil.rmtree(self.home / "cache" / "discovery", ignore_errors=True)
        command = ["kubectl", "--kubeconfig=kubeconfig", "--cache-dir=cache", verb]
        command += ["--validate=strict", "--filename=input.yaml", *flags]
        env = {**os.environ, "KUBERC": "off"}
        return subprocess.run(
            command, cwd=self.home, env=env, capture_output=True, text=True, check=False
        )

    def resources(self, api_version: str) -> list[Json]:
        """List what is served in a group version, without subresources."""
        found = self.call("GET", api_root(api_version)).body.get("resources", [])
        return [resource for resource in found if "/" not in resource["name"]]

    def collection(self, obj: Json) -> str:
        """Return the URL at which `obj` is created."""
        url = api_root(obj["apiVersion"])
        for resource in self.resources(obj["apiVersion"]):
            if resource["kind"] == obj["kind"]:
                if resource["namespaced"]:
                    url += f"/namespaces/{obj['metadata'].get('namespace', 'default')}"
                return f"{url}/{resource['name']}"
        raise ServerError(f"{obj['apiVersion']} {obj['kind']} is not served")

    def create(self, obj: Json) -> Json:
        """Store `obj` under strict validation. A CRD is served by the time this returns."""
        stored = self.must("POST", f"{self.collection(obj)}?fieldValidation=Strict", obj)
        if obj["kind"] == "CustomResourceDefinition":
            wait_for(obj["metadata"]["name"], lambda: self._serves(obj["spec"]))
        return stored

    def await_admission(self) -> None:
        """Return once admission has seen every earlier change to policies and bindings."""
        name = f"probe-{secrets.token_hex(4)}"
        rule = {"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"]}
        rule |= {"resources": ["podtemplates"], "resourceNames": [name]}
        specs = {
            "validatingadmissionpolicies": {
                "matchConstraints": {"resourceRules": [rule]},
                "validations": [{"expression": "false"}],
            },
            "validatingadmissionpolicybindings": {
                "policyName": name,
                "validationActions": ["Warn"],
            },
        }
        for plural, spec in specs.items():
            self.must("POST", f"{ADMISSION}/{plural}", {"metadata": {"name": name}, "spec": spec})
        pod = {"spec": {"containers": [{"name": "probe", "image": "probe"}]}}
        probe = {"metadata": {"name": name}, "template": pod}
        target = "/api/v1/namespaces/default/podtemplates?dryRun=All"
        wait_for("admission policies", lambda: name in self.call("POST", target, probe).warnings)
        for plural in specs:
            self.must("DELETE", f"{ADMISSION}/{plural}/{name}")

    def _serves(self, crd_spec: Json) -> bool:
        return all(
            any(
                resource["name"] == crd_spec["names"]["plural"]
                for resource in self.resources(f"{crd_spec['group']}/{version['name']}")
            )
            for version in crd_spec["versions"]
            if version["served"]
        )


def as_go_writes(body: Json) -> str:
    """Write JSON as kubectl does. The server compares a RawExtension byte by byte."""
    text = json.dumps(body, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return text.replace("<", r"\u003c").replace(">", r"\u003e").replace("&", r"\u0026")


def api_root(api_version: str) -> str:
    return "/api/v1" if api_version == "v1" else f"/apis/{api_version}"


def wait_for(what: str, ready: Callable[[], object], seconds: float = 180) -> None:
    deadline = time.monotonic() + seconds
    while not ready():
        if time.monotonic() > deadline:
            raise ServerError(f"timed out waiting for {what}")
        time.sleep(0.1)


def is_installed() -> bool:
    return all(map(shutil.which, ("etcd", "kube-apiserver")))


@contextmanager
def start(extra_flags: Mapping[str, str] | None = None) -> Iterator[Server]:
    """Start etcd and kube-apiserver. Both are stopped, and their data removed, on the way out."""
    if not is_installed():
        raise ServerError(f"etcd and kube-apiserver are not both on PATH; see {__file__}")
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="apiserver-")))
        client_port, peer_port, port = _free_ports(3)
        client, peer = f"http://{HOST}:{client_port}", f"http://{HOST}:{peer_port}"
        server = Server(home, port, secrets.token_hex(16))
        stack.callback(server.disconnect)
        _write_credentials(server)
        flags: dict[str, Json] = {
            "etcd": {
                "data-dir": home / "etcd",
                "listen-client-urls": client,
                "advertise-client-urls": client,
                "listen-peer-urls": peer,
                "initial-advertise-peer-urls": peer,
                "initial-cluster": f"default={peer}",
                "unsafe-no-fsync": "true",
            },
            "kube-apiserver": {
                "etcd-servers": client,
                "bind-address": HOST,
                "advertise-address": HOST,
                "secure-port": port,
                "endpoint-reconciler-type": "none",
                "cert-dir": home,
                "token-auth-file": home / "tokens",
                "authorization-mode": "RBAC",
                "service-account-issuer": f"https://{HOST}:{port}",
                # The server writes its self-signed key before it reads these two.
                "service-account-key-file": home / "apiserver.key",
                "service-account-signing-key-file": home / "apiserver.key",
                "service-cluster-ip-range": "10.96.0.0/16",
                "allow-privileged": "true",
                "disable-admission-plugins": "ServiceAccount",  # no controller makes the accounts
                **(extra_flags or {}),
            },
        }
        running = {name: stack.enter_context(_daemon(home, name, flags[name])) for name in flags}

        def ready() -> bool:
            for name, process in running.items():
                if process.poll() is not None:
                    log = (home / f"{name}.log").read_text()
                    raise ServerError(f"{name} exited:\n{log[-2000:]}")
            with suppress(OSError):
                urls = ("/readyz", "/api/v1/namespaces/default")
                return all(server.call("GET", url).status == 200 for url in urls)
            return False

        wait_for("kube-apiserver", ready)
        yield server


def _write_credentials(server: Server) -> None:
    (server.home / "tokens").write_text(f"{server.token},admin,admin,system:masters\n")
    cluster = {"server": f"https://{HOST}:{server.port}", "certificate-authority": "apiserver.crt"}
    kubeconfig = {
        "apiVersion": "v1",
        "kind": "Config",
        "clusters": [{"name": "local", "cluster": cluster}],
        "users": [{"name": "admin", "user": {"token": server.token}}],
        "contexts": [{"name": "local", "context": {"cluster": "local", "user": "admin"}}],
        "current-context": "local",
    }
    (server.home / "kubeconfig").write_text(json.dumps(kubeconfig))


def _free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        held = [stack.enter_context(socket.create_server((HOST, 0))) for _ in range(count)]
        return [listener.getsockname()[1] for listener in held]


@contextmanager
def _daemon(home: Path, program: str, flags: Json) -> Iterator[subprocess.Popen[bytes]]:
    command = [program, *(f"--{flag}={value}" for flag, value in flags.items())]
    env = {"PATH": os.environ["PATH"], "GOGC": "400"}  # memory for speed
    with (home / f"{program}.log").open("wb") as log:
        process = subprocess.Popen(command, env=env, stdout=log, stderr=log)
    try:
        yield process
    finally:
        process.kill()  # the data is thrown away, so a graceful stop buys nothing
        process.wait()
