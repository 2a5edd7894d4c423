"""The verdict follows the cluster's minor, its feature gates and the way of applying."""

import pytest
from samples import crd_of

import policycheck

pytestmark = pytest.mark.slow

POD = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec: {%scontainers: [{name: a, image: a%s}]}\n"
SERVICE = "apiVersion: v1\nkind: Service\nmetadata: {name: %s}\nspec: {ports: [%s]}\n"
TCP, UDP = "{name: tcp, port: 53, protocol: TCP}", "{name: udp, port: 53, protocol: UDP}"
SCALER = """\
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: a}
spec:
  minReplicas: 0
  maxReplicas: 3
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}
  metrics: [{type: External, external: {metric: {name: queue}, target: {type: Value, value: "1"}}}]
"""
POLICY = """\
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: a}
spec:
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]}
  validations: [{expression: "%s"}]
"""
WIDGET = (
    crd_of(
        "Widget",
        """
    required: [size]
    properties: {size: {type: integer, nullable: true}, tags: {type: object, additionalProperties: {type: string}}}
    """,
        scope="Cluster",
    )
    + "---\n{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, %s}\n"
)


def gravest(text, **choices):
    report = policycheck.check_text(text, **choices)
    return next((each for each in ("error", "warning") if report.count(each)), None)


@pytest.mark.parametrize(
    ("text", "by_minor"),
    [
        (
            POD % ("resources: {limits: {cpu: 1}}, ", ""),
            {"1.31": "error", "1.32": "warning", "1.34": None},
        ),
        (
            POD % ("volumes: [{name: a, emptyDir: {mode: 511}}], ", ""),
            {"1.34": "error", "1.37": None, None: "warning"},
        ),
        (POD % ("", ", env: [{name: 'a:b'}]"), {"1.31": "error", "1.32": None, None: None}),
        (
            POD % ("", ", lifecycle: {preStop: {sleep: {seconds: 0}}}"),
            {"1.29": "error", "1.31": "error", "1.33": None},
        ),
        (
            POD % ("resourceClaims: [{name: a, source: {resourceClaimName: b}}], ", ""),
            {"1.30": "warning", "1.31": "error"},
        ),
        (SERVICE % ("1st", TCP), {"1.34": "error", "1.36": None, None: "warning"}),
        (SCALER, {"1.34": "error", "1.37": None, None: "warning"}),
        (POLICY % "isSemver('1.0.0')", {"1.33": "error", "1.34": None}),
        (POLICY % "[1].all(index, item, item > index)", {"1.32": "error", "1.33": None}),
    ],
)
def test_each_minor_gives_its_own_verdict(text, by_minor):
    stated = {minor: {"kubernetes": minor} if minor else {} for minor in by_minor}
    assert {minor: gravest(text, components=stated[minor]) for minor in by_minor} == by_minor


def test_a_gate_can_be_stated(cli, write):
    write("a.yaml", SCALER)
    codes = [
        cli("a.yaml", "--feature-gate", each).returncode
        for each in ("HPAScaleToZero=true", "HPAScaleToZero=false", "HPAScaleToZer=true")
    ]
    assert codes == [0, 1, 2]
    write(
        ".policycheck.yaml",
        "sets: {prod: {paths: [a.yaml], featureGates: {HPAScaleToZero: false}}}",
    )
    assert cli("a.yaml").returncode == 1


def test_a_version_outside_the_range_is_said_to_be(cli, write):
    assert (
        "validation of"
        not in cli(write("a.yaml", POD % ("", "")), "--component", "kubernetes=1.37").stdout
    )
    assert "validation of 1.37" in cli("a.yaml", "--component", "kubernetes=1.40").stdout


@pytest.mark.parametrize(
    ("old", "new", "refused_by"),
    [
        (None, POD % ("imagePullSecrets: [{name: a}, {name: a}], ", ""), {"server"}),
        (
            None,
            POD % ("", ", resources: {requests: {cpu: 1}, limits: {cpu: null}}"),
            {"server", "replace"},
        ),
        (None, POD % ("annotations: null, ", ""), {"server", "replace"}),
        (None, WIDGET % "size: null", {"client"}),
        (None, WIDGET % "size: 1, tags: null", {"server"}),
        (WIDGET % "size: 1, tags: {a: b}", WIDGET % "size: 1, tags: {}", {"server"}),
        (SERVICE % ("a", f"{TCP}, {UDP}"), SERVICE % ("a", TCP), {"client"}),
    ],
)
def test_each_way_gives_its_own_verdict(old, new, refused_by):
    ways = ("client", "server", "replace")
    assert {way for way in ways if gravest(new, old=old, apply=way) == "error"} == refused_by
    assert gravest(new, old=old) == "warning"


def test_server_side_apply_keeps_a_default_that_no_file_wrote(deployment):
    def with_strategy(text):
        return deployment().replace("spec:", f"spec:\n  strategy: {text}", 1)

    new = with_strategy("{type: Recreate}")
    assert gravest(new, old=deployment(), apply="server") == "error"
    assert gravest(new, old=with_strategy("{rollingUpdate: {maxSurge: 1}}"), apply="server") is None
    assert gravest(new, old=deployment(), apply="client") is None


def test_a_gate_that_some_file_turns_on_makes_a_warning(cli, tree):
    tree({"a.yaml": SCALER, ".policycheck.yaml": "components: {kubernetes: '1.36'}"})
    assert cli(".").returncode == 1
    tree({"talos/control.yaml.j2": "feature-gates: HPAScaleToZero=true"})
    assert [cli(".", "--fail-on", each).returncode for each in ("error", "warning")] == [0, 1]


SELECTING = WIDGET.replace(
    "tags: {type: object,",
    """selector: {type: object, x-kubernetes-map-type: atomic, properties: {app: {type: string}}},
            head: {type: object, required: [pod], properties: {size: {type: integer}, pod: {type: object, properties: {
              ports: {type: array, x-kubernetes-list-type: set, items: {type: integer}}}}}},
            tags: {type: object,""",
)
FLOW = """\
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: {name: a}
spec: {priorityLevelConfiguration: {name: a}, %s}
"""
SUSPENDED = """\
apiVersion: batch/v1
kind: Job
metadata: {name: a}
spec:
  suspend: true
  template: {metadata: {labels: %s}, spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
"""
RULE = "rules: [{subjects: [{kind: Group, group: {name: a}}], nonResourceRules: [{verbs: [%s], nonResourceURLs: [/a]}]}]"


@pytest.mark.parametrize(
    ("text", "old", "new", "is_refused"),
    [
        (SELECTING, "size: 1, selector: {app: a}", "size: 1, selector: {}", False),
        (
            SELECTING,
            "size: 1, head: {pod: {ports: [1]}}",
            "size: 1, head: {pod: {ports: []}}",
            False,
        ),
        (
            SELECTING,
            "size: 1, head: {size: 1, pod: {ports: [1]}}",
            "size: 1, head: {size: 1, pod: {ports: []}}",
            True,
        ),
        (FLOW, "distinguisherMethod: {type: ByUser}", "distinguisherMethod: {}", False),
        (FLOW, RULE % "get", RULE % "get, null", True),
        (SUSPENDED, "{a: b}", "null", False),
        (
            "{apiVersion: v1, kind: ServiceAccount, metadata: {name: a}, %s}",
            "",
            "secrets: [{}]",
            True,
        ),
    ],
)
def test_server_side_apply_prunes_what_the_file_no_longer_owns(text, old, new, is_refused):
    assert (gravest(text % new, old=text % old, apply="server") == "error") == is_refused


def test_an_export_tells_who_manages_a_field():
    old = """\
apiVersion: v1
kind: ConfigMap
metadata:
  name: a
  resourceVersion: "7"
  managedFields:
    - {manager: helm, operation: Apply, fieldsV1: {"f:data": {"f:own": {}}}}
    - {manager: tuner, operation: Update, fieldsV1: {"f:data": {"f:tuned": {}}}}
data: {own: a, tuned: a}
"""
    new = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, %s}"
    assert gravest(new % "data: {own: b, tuned: a}", old=old, apply="server") is None
    assert gravest(new % "data: {tuned: b}", old=old, apply="server") == "warning"
    assert gravest(new % "data: {tuned: b}", old=old, apply="client") is None
    assert gravest(new % "binaryData: {own: YQ==}", old=old, apply="server") is None
    assert (
        gravest(new % "data: {own: a}, binaryData: {tuned: YQ==}", old=old, apply="server")
        == "error"
    )


NAMED = "{apiVersion: %s, kind: %s, metadata: {name: a}, %s}"
NODES = "nodeSelectorTerms: [{matchExpressions: [{key: a, operator: In, values: [a b]}]}]"
AFFINITY = (
    f"affinity: {{nodeAffinity: {{requiredDuringSchedulingIgnoredDuringExecution: {{{NODES}}}}}}}, "
)
SPREAD = (
    "topologySpreadConstraints: [{maxSkew: 1, topologyKey: a, whenUnsatisfiable: DoNotSchedule,"
    " labelSelector: {matchLabels: {app: a}}, matchLabelKeys: [app]}], "
)
TOKEN = "volumes: [{name: a, projected: {sources: [{serviceAccountToken: {path: ../a}}]}}], "
ADDRESS = "addressType: IPv6, endpoints: [{addresses: ['2001:DB8::2']}]"
NO_SHARES = (
    "spec: {type: Limited, limited: {nominalConcurrencyShares: 0, limitResponse: {type: Reject}}}"
)
DRIVER = NAMED % ("storage.k8s.io/v1", "CSIDriver", "spec: {podInfoOnMount: %s}")


@pytest.mark.parametrize(
    ("old", "new", "refused_in"),
    [
        (None, POD % (AFFINITY, ""), range(33, 35)),
        (None, POD % (SPREAD, ""), range(29, 34)),
        (None, POD % (TOKEN, ""), range(30, 35)),
        (None, NAMED % ("discovery.k8s.io/v1", "EndpointSlice", ADDRESS), range(33, 35)),
        (None, NAMED % ("apps/v1", "ControllerRevision", "data: [1]"), range(31, 35)),
        (
            None,
            NAMED % ("flowcontrol.apiserver.k8s.io/v1", "PriorityLevelConfiguration", NO_SHARES),
            [29],
        ),
        (DRIVER % "false", DRIVER % "true", [29]),
    ],
)
def test_validation_that_changed_without_a_gate(old, new, refused_in):
    def is_refused(minor):
        return gravest(new, old=old, components={"kubernetes": f"1.{minor}"}) == "error"

    assert list(filter(is_refused, range(29, 35))) == list(refused_in)


def test_a_field_that_is_dropped_is_held_to_its_keys_first():
    claims = POD % ("resourceClaims: [{name: a}, {name: a}], ", "")
    stated = {"components": {"kubernetes": "1.31"}}
    assert [gravest(claims, apply=way, **stated) for way in ("client", "server")] == [
        "warning",
        "error",
    ]
