"""`lint` finds each kind of fault at its place, and leaves sound rules alone."""

from textwrap import dedent, indent

import pytest
from samples import crd_of

from policycheck.engine.authoring.lint.run import lint
from policycheck.engine.model.errors import UsageError
from policycheck.engine.policy.files import BUILT_IN_FOLDER

pytestmark = pytest.mark.slow

DEPLOYMENT = "match: {apiVersion: apps/v1, kind: Deployment}\n"
CONTAINER = "match: {part: Container}\n"
POD = "match: {apiVersion: v1, kind: Pod}\nat: spec\n"
CRD = crd_of(
    "Widget",
    """
    required: [spec]
    properties:
      spec:
        type: object
        required: [size]
        properties:
          size: {type: integer}
          colour: {type: string}
          mode: {type: string, default: fast}
          extra: {type: object, x-kubernetes-preserve-unknown-fields: true}
    """,
)
WIDGET = "match: {apiVersion: example.com/v1, kind: Widget}\nat: spec\n"


def as_rule(keys):
    return "rules:\n- id: r\n" + indent(dedent(keys).strip("\n"), "  ") + "\n"


@pytest.fixture
def faults(policy, write):
    """Lint a policy in which ^ marks where each fault must be, and return the violations."""

    def faults(body):
        body = dedent(body).lstrip("\n")
        marks = [
            (number, column + 1 - line[:column].count("^"))
            for number, line in enumerate(body.split("\n"), 4)
            for column, char in enumerate(line)
            if char == "^"
        ]
        found = lint([policy(body.replace("^", ""))], [write("crds/w.yaml", CRD)]).report.violations
        assert [(v.line, v.column) for v in found] == marks, [v.message for v in found]
        return found

    return faults


FAULTY_RULES = {
    "unknown-field": [
        (DEPLOYMENT + "at: spec.^replica\nassert: self > 1", '"replicas"'),
        (DEPLOYMENT + "at: [spec.replicas, spec.^revisions]\nassert: self > 1", "There are:"),
        (DEPLOYMENT + "at: spec.replicas|^minReady\nassert: self > 1", "no field"),
        (
            DEPLOYMENT + "at: spec.^containers.*\nassert: has(self.image)",
            "template.spec.containers",
        ),
        (DEPLOYMENT + "at: spec.template.spec.containers.^image\nassert: self != ''", ".*.image"),
        (DEPLOYMENT + "at: spec.replicas.^*\nassert: self != ''", "It is an int"),
        (DEPLOYMENT + "at: spec\nassert: self.replicas > 1\nfield: ^replcas", '"replicas"'),
        (DEPLOYMENT + "assert: has(self.status)\nfield: $.metadata.^lables[${'a'}]", '"labels"'),
        (DEPLOYMENT + "assert: has(self.status)\nmessage: a ${object.metadata.^nam}", '"name"'),
        (DEPLOYMENT + "assert: has(self.status)\nfix: [{field: ^spek, remove: true}]", '"spec"'),
        (DEPLOYMENT + "assert: has(self.status)\nfix: [{value: object.^knd}]", '"kind"'),
        (DEPLOYMENT + "assert: \"'lables' ^in self.metadata\"", '"labels"'),
        (DEPLOYMENT + "at: metadata\nschema: {required: [^lables]}", '"labels"'),
        (
            DEPLOYMENT + "at: spec\nassert: self.replicas == oldSelf.?^replica.orValue(0)",
            "replicas",
        ),
        (CONTAINER + "assert: has(self.^livenesProbe)", '"livenessProbe"'),
        (CONTAINER + "assert: self.?resources.?^limit.hasValue()", '"limits"'),
        (
            CONTAINER + "assert: >-\n  !has(self.env) ||\n  self.env.all(e, has(e.^vaule))",
            '"value"',
        ),
        (CONTAINER + "let:\n  a: self.?^imag\nassert: a.hasValue()", '"image"'),
        (CONTAINER + "at: ports.*\nassert: has(parent.^imagee)", '"image"'),
        (POD + "each: self.containers\nassert: has(item.^imagee)", '"image"'),
        (POD + "each: \"['hostPID', 'hostPDI']\"\nassert: \"!(item ^in self)\"", '"hostPID"'),
        (POD + "assert: objects('', 'Service').exists(s, has(s.spec.^selecter))", '"selector"'),
        ("at: metadata.^lables\nassert: size(self) > 1", '"labels"'),
        (WIDGET + "assert: has(self.^color)", '"colour"'),
        ("match: {kind: RayCluster}\nat: spec.^workerGroupSpec\nassert: size(self) > 1", "Specs"),
    ],
    "unknown-kind": [
        ("match: {kind: ^Deploymnet}\nassert: has(self.spec)", '"Deployment"'),
        ("match: {kind: [Pod, ^deployment]}\nassert: has(self.status)", '"Deployment"'),
        ("match: {apiVersion: v1, kind: ^Deployment}\nassert: has(self.spec)", "apps/v1"),
        ("match: {apiVersion: apps/v1, kind: ^Rollout}\nassert: has(self.spec)", "in apps/v1"),
        ("match: {apiVersion: ^app/v1, kind: Deployment}\nassert: has(self.spec)", '"apps/v1"'),
        ("match: {apiVersion: ^apps/v2, kind: Deployment}\nassert: has(self.spec)", '"apps/v1"'),
        ("match: {apiVersion: ray.io/*, kind: ^RayClusters}\nassert: has(self.spec)", "RayCluster"),
        ("match: {apiVersion: example.com/v1, kind: ^Widgte}\nassert: has(self.spec)", '"Widget"'),
        (CONTAINER + "when: object.kind ^!= 'Cronjob'\nassert: has(self.image)", '"CronJob"'),
        (POD + "assert: size(objects('', ^'Servcie')) > 0", '"Service"'),
        (POD + "assert: size(objects(^'', 'Deployment')) > 0", "'apps'"),
    ],
    "unguarded-read": [
        (CONTAINER + "assert: self.^securityContext.runAsNonRoot", "has(self.securityContext)"),
        (CONTAINER + "assert: has(self.^securityContext.runAsUser)", "can be absent"),
        (CONTAINER + "assert: self.^imagePullPolicy == 'Always'", "whereIncomplete"),
        (POD + "assert: has(self.hostname) || self.^hostname == 'a'", "Pod.spec.hostname"),
        (POD + "when: has(self.subdomain)\nassert: self.^hostname == 'a'", "hostname"),
        (POD + "when: has(self.subdomain) || has(self.hostname)\nassert: self.^hostname > ''", ""),
        (POD + "assert: has(self.hostname)\nmessage: ${self.^hostname}", "hostname"),
        (POD + "assert: self.containers.all(c, size(c.^ports) > 0)", "containers.*.ports"),
        (POD + "assert: self.?hostname.^value() == 'a'", "hasValue"),
        (POD + "assert: self.?nodeSelector.orValue({}).^gpu == 'a'", "gpu"),
        (POD + "let: {name: self.^hostname}\nassert: name == 'a'", "hostname"),
        (POD + "assert: oldObject.^spec == self", "operation: update"),
        (POD + "when: has(self.hostname)\nassert: self.hostname == oldSelf.^hostname", "hostname"),
        (DEPLOYMENT + "at: metadata.labels\nassert: self^['team'] != ''", "'team' in self"),
        (DEPLOYMENT + "at: spec.strategy\nassert: has(self.^rollingUpdate.maxSurge)", ""),
        ("match: {kind: [Deployment, DaemonSet]}\nassert: self.spec.^replicas > 1", "DaemonSet"),
        (WIDGET + "assert: self.^colour == 'red'", "Widget.spec.colour"),
    ],
    "wrong-type": [
        (CONTAINER + "assert: self.name ^> 1", "string and int"),
        (POD + "assert: self.?priority.orValue('') ^> 1", "stands in"),
        (POD + "assert: \"!^self.?hostPID.orValue('false')\"", "stands in"),
        (DEPLOYMENT + "at: spec.replicas\nassert: self ^== '3'", "int and string"),
        (DEPLOYMENT + "at: spec\nassert: self.?replicas ^> 1", "optional<int>"),
        (DEPLOYMENT + "at: spec\nassert: self.?replicas ^== 1", "optional<int>"),
        (DEPLOYMENT + "at: spec\nassert: ^self.replicas", "must be a bool"),
        (DEPLOYMENT + "at: spec\nwhen: ^self.?paused\nassert: self.replicas > 1", "orValue"),
        (DEPLOYMENT + "at: spec\neach: ^self.replicas\nassert: item > 1", "must be a list"),
        (DEPLOYMENT + "at: spec.replicas\nassert: self.^startsWith('1')", "int"),
        (DEPLOYMENT + "at: spec.replicas\nassert: ^self.all(x, x > 1)", "a list or a map"),
        (POD + "assert: self.containers.all(c, c.name ^> 1)", "string and int"),
        (
            CONTAINER + "at: resources.limits.memory\nassert: quantity(string(self)) ^< 5",
            "Quantity",
        ),
    ],
    "constant-assertion": [
        (DEPLOYMENT + "assert: ^true", "always true"),
        (DEPLOYMENT + "assert: ^1 > 2", "never true"),
        (DEPLOYMENT + "at: spec\nassert: ^has(self.replicas)", "defaults"),
        (DEPLOYMENT + "at: spec\nassert: ^self.selector == self.selector", "always true"),
        (DEPLOYMENT + "at: spec.paused\nassert: ^has(parent.paused)", "always true"),
        (POD + "assert: ^size(self.containers) >= 0", "always true"),
        (POD + "assert: ^self.dnsPolicy != 'None' || self.dnsPolicy != 'Default'", "always true"),
        (POD + "when: has(self.hostname)\nassert: ^has(self.hostname)", "always true"),
    ],
    "never-applies": [
        (POD + "when: ^object.kind == 'Deployment'\nassert: has(self.hostname)", "never true"),
        ("match: {kind: Service, part: ^Container}\nassert: has(self.image)", "Container"),
    ],
    "bad-literal": [
        (POD + "assert: self.dnsPolicy.matches(^'(a')", "missing )"),
        (POD + "let: {pattern: \"'(a'\"}\nassert: self.dnsPolicy.^matches(pattern)", "missing )"),
        (POD + "assert: ^quantity('1GB').isInteger() == has(self.hostname)", "1GB"),
    ],
    "bad-schema": [
        (POD + "schema: {properties: {hostname: {pattern: ^'(a'}}}", "missing )"),
        (POD + "schema: {^requird: [hostname]}", '"required"'),
        (POD + "schema: {^hostname: {type: string}}", "under `properties`"),
        (POD + "schema: {properties: {hostname: {$ref: ^'#/$defs/no'}}}", "leads nowhere"),
        (POD + "schema: ^missing.json", "no such file"),
    ],
    "unknown-param": [(POD + "assert: self.dnsPolicy == params.^policy", "Declare")],
    "unknown-variable": [(CONTAINER + "assert: has(self.image) && ^componentName != ''", "places")],
}


@pytest.mark.parametrize(
    ("rule", "keys", "words"), [(r, *case) for r, cases in FAULTY_RULES.items() for case in cases]
)
def test_fault_in_a_rule(faults, rule, keys, words):
    (fault,) = faults(as_rule(keys))
    assert (fault.rule, fault.severity) == (f"policy/{rule}", "error")
    assert words in f"{fault.message} {fault.help}"


@pytest.mark.parametrize(
    "keys",
    [
        POD + "assert: has(self.hostname) && self.hostname == 'a'",
        POD + "assert: self.hostname == 'a' && has(self.hostname)",
        POD + "assert: \"!has(self.hostname) || self.hostname == 'a'\"",
        POD + "assert: \"'hostname' in self ? self.hostname == 'a' : false\"",
        POD + "when: has(self.hostname)\nassert: self.hostname == 'a'\nhelp: ${self.hostname}",
        POD + "when: self.?os.?name.orValue('') == 'linux'\nassert: size(self.os) == 1",
        POD + "when: size(self.?volumes.orValue([])) > 1\nassert: size(self.volumes) < 9",
        POD + 'assert: "!has(self.hostname)"\nmessage: ${self.hostname}',
        POD + "let: {named: has(self.hostname), name: self.hostname}\nassert: named && name == 'a'",
        POD + "when: has(self.hostname) || has(self.subdomain)\n"
        "assert: \"(has(self.hostname) ? self.hostname : self.subdomain) == 'a'\"",
        POD + "assert: self.containers.filter(c, has(c.ports)).all(c, size(c.ports) < 3)",
        POD + "each: self.containers.filter(c, has(c.image))\nassert: item.image != item.name",
        POD + "assert: self.containers.all(a, self.containers.exists_one(b, a.name == b.name))",
        POD + "assert: self.containers.all(c, has(c.resources.limits) && c.imagePullPolicy > '')",
        POD + "assert: self.?hostname.optMap(name, size(name) < 9).orValue(true)",
        POD + "assert: self.?hostname.orValue(object.metadata.name) == object.metadata.name\n"
        "message: ${self.hostname}",
        POD + "assert: has(self.containers)",
        POD + "assert: has(dyn(self).fieldOfTomorrow)",
        POD + "assert: oldObject == null || oldObject.spec == self",
        POD + "operation: update\nassert: oldObject.spec == self",
        POD + "optionalOldSelf: true\nassert: oldSelf.?hostname == self.?hostname",
        POD.replace("spec", "spec.hostname") + "assert: parent.hostname != object.metadata.name",
        POD.replace("spec", "spec.hostNetwork") + "assert: false",
        DEPLOYMENT + "assert: self.spec.replicas > 1 && has(self.spec.template.metadata.labels)",
        DEPLOYMENT + "at: spec.strategy\nwhen: self.type == 'RollingUpdate'\n"
        "assert: self.rollingUpdate.maxSurge != 0",
        DEPLOYMENT + "at: metadata.labels\nassert: \"!('team' in self) || self['team'] != ''\"",
        DEPLOYMENT + "at: metadata.labels\nassert: self.all(name, self[name] != '')",
        "match: {kind: [Deployment, DaemonSet]}\nat: spec.replicas\nassert: self > 1",
        "match: {kind: [Deployment, DaemonSet]}\n"
        "assert: object.kind == 'DaemonSet' || self.spec.replicas > 1",
        "match: {kind: Deployment}\nassert: self.apiVersion == 'apps/v1'",
        "match: {kind: ConfigMap}\nat: data[a.yaml].$yaml.any.thing\nassert: self.goes > 1",
        "match: {files: values.yaml}\nassert: self.image.tag != ''",
        "match: {set: true}\nassert: size(objects('', 'Node')) > 0",
        "assert: self.kind != 'Rollout'",
        "match: {kind: Pod, labels: {team: a}}\nassert: size(self.metadata.labels.team) > 1",
        "match: {kind: Pod, namespace: team-*}\nassert: size(self.metadata.namespace) < 20",
        CONTAINER + "whereIncomplete: skip\nassert: self.imagePullPolicy == 'Always'",
        WIDGET + "assert: self.size > 1 && self.mode == 'fast' && object.spec.size < 9",
        WIDGET + "when: has(self.extra)\nassert: self.extra.anything == 1",
    ],
)
def test_sound_rule(faults, keys):
    assert faults(as_rule(keys)) == ()


@pytest.mark.parametrize(
    ("body", "rule"),
    [
        (
            "functions: {f: {params: [c], body: has(c.^imag)}}\n"
            + as_rule(CONTAINER + "assert: f(self)"),
            "unknown-field",
        ),
        (
            "functions: {f: {params: [c], body: c.^image > ''}}\n"
            + as_rule(CONTAINER + "assert: f(self)"),
            "unguarded-read",
        ),
        (
            "functions: {f: {params: [n], body: n > 1}}\n" + as_rule(POD + "assert: ^f(1, 2)"),
            "wrong-type",
        ),
        ("uses: [kubernetes]\n" + as_rule(CONTAINER + "assert: ^isPort(self.name)"), "wrong-type"),
        (
            "functions: {big: {params: [n], body: n ^> 9}}\n"
            + as_rule(POD + "assert: big(size(self)) || big(self.dnsPolicy)"),
            "wrong-type",
        ),
        ("functions: {unused: {body: 1 ^+ 'a'}}", "wrong-type"),
        (DEPLOYMENT + "let: {unused: object.spec.^replica}", "unknown-field"),
        (
            "let: {n: object.spec.^replica}\n" + as_rule(DEPLOYMENT + "assert: n > 1"),
            "unknown-field",
        ),
        (
            "params: {most: 5}\n" + as_rule(POD + "assert: self.dnsPolicy ^< params.most"),
            "wrong-type",
        ),
        ("parts: {P: [{part: PodSpec, at: ^container.*}]}", "unknown-field"),
        ("parts: {P: [{kind: Pod, when: has(self.^spek)}]}", "unknown-field"),
        ("parts: {P: [{kind: Pod, let: {a: self.^spek}}]}", "unknown-field"),
        ("parts: {P: [{kind: ^Pods}]}", "unknown-kind"),
        ("defaults: [{match: {kind: Pod}, at: spec, values: {^hostnam: a}}]", "unknown-field"),
        (
            "defaults: [{match: {kind: Pod}, at: spec, field: os, value: self.^subdomain}]",
            "unguarded-read",
        ),
        (
            "kinds: [{apiVersion: a.io/v1, kind: A, ^schema: {properties: {a: {type: text}}}}]",
            "bad-schema",
        ),
        ("kinds: [{apiVersion: a.io/v1, kind: A, schema: {^propertes: {}}}]", "bad-schema"),
        ("kinds: [{apiVersion: a.io/v1, kind: A, schema: ^gone.yaml}]", "bad-schema"),
        (as_rule(POD + "assert: has(^self)"), "invalid"),
        (
            "component: w\nupgrades:\n- {from: <2.0.0, to: =2.0.0, verdict: safe, "
            "verifiedBy: a, summary: a, "
            "rules: [{id: r, match: {kind: Pod}, assert: has(self.^spek)}]}",
            "unknown-field",
        ),
    ],
)
def test_fault_elsewhere(faults, body, rule):
    assert [each.rule for each in faults(body)] == [f"policy/{rule}"]


def test_a_function_may_read_what_only_one_of_its_callers_has(faults):
    body = """
        functions:
          sizeOf: {params: [spec], body: "spec.?replicas.or(spec.?parallelism).orValue(1)"}
        rules:
          - {id: a, match: {kind: Deployment}, assert: sizeOf(self.spec) < 9}
          - {id: b, match: {kind: Job}, assert: sizeOf(self.spec) < 9}
    """
    assert faults(body) == ()


def test_all_faults_come_in_one_run_even_if_the_policy_does_not_load(faults):
    found = faults("""
        match: {apiVersion: apps/v1, kind: Deployment}
        let: {broken: 1 + ^*}
        ^rulez: []
        rules:
          - {id: a, ^asert: "true"}
          - {id: b, assert: self.spec.replicas > ^* 2}
          - {id: c, assert: self.spec.^replica > ^most && has(self.^spek)}
          - {id: ^c, assert: self.spec.^paused && broken}
          - {id: d, match: {part: ^Containr}, assert: ^sise(self) > 1}
    """)
    assert [each.rule.removeprefix("policy/") for each in found] == [
        *["invalid"] * 4,
        *["unknown-field", "unknown-variable", "unknown-field", "duplicate-id"],
        *["unguarded-read", "unknown-part", "unknown-function"],
    ]


def test_cel_that_yaml_trips_over_gets_advice(faults):
    (fault,) = faults("let: {a: object.^?spec}")
    assert "in quotes" in fault.help


def test_what_cannot_be_told_is_a_warning(faults):
    found = faults("""
        rules:
          - {id: a, match: {kind: ^Rollout}, assert: has(self.spec)}
          - {id: b, match: {kind: RayCluster}, at: spec.^fieldOfTomorrow, assert: self > 1}
    """)
    assert [each.severity for each in found] == ["warning", "warning"]


def test_a_kind_without_a_schema_is_said_to_be_unchecked(cli, policy):
    match = "match: {apiVersion: argoproj.io/v1alpha1, kind: Rollout}\n"
    done = cli("lint", policy(as_rule(match + "assert: self.spec.anything")))
    assert done.returncode == 0
    assert "Not checked: 1 Rollout (argoproj.io/v1alpha1): no schema" in done.stdout


def test_a_fault_can_be_ignored_unless_it_stops_the_policy_from_loading(policy):
    def ids(assertion):
        keys = f"{POD}assert: {assertion}  # policycheck: ignore policy/*"
        return [each.rule for each in lint([policy(as_rule(keys))]).report.violations]

    assert ids("has(self.spek)") == []
    assert ids("has(slef.hostname)") == ["policy/unknown-variable"]


def test_one_file_is_linted_with_what_it_needs_from_its_folder(write, policy):
    write("rules/crd.yaml", CRD)
    policy("functions: {big: {params: [n], body: n > 9}}", "rules/shared.yaml")
    write("rules/other.yaml", "apiVersion: policycheck/v1\nkind: Policy\nname: other\nrules: 1")
    own = policy(as_rule(WIDGET + "assert: big(self.sise)"), "rules/own.yaml")
    assert [each.rule for each in lint([own]).report.violations] == ["policy/unknown-field"]


def test_the_configs_policies_are_linted_by_default_and_lend_their_crds(cli, write, policy):
    write(".policycheck.yaml", "policies: [rules, crds]")
    write("crds/crd.yaml", CRD)
    own = policy(as_rule(WIDGET + "assert: self.sise > 1"), "rules/own.yaml")
    for paths in ((), (own,)):
        done = cli("lint", *paths, "--format", "json")
        assert [each["rule"] for each in done.json["violations"]] == ["policy/unknown-field"]
        assert done.returncode == 1


def test_a_built_in_pack_is_linted_when_it_is_named():
    report = lint([f"{BUILT_IN_FOLDER}/kuberay/releases.yaml"]).report
    assert report.files == 1 and report.suppressed > 0


def test_linting_nothing_is_not_passing(write):
    write("apps/web.yaml", "{apiVersion: v1, kind: Pod}")
    with pytest.raises(UsageError, match="there is no policy"):
        lint(["apps"])


@pytest.mark.parametrize(
    ("keys", "rule"),
    [
        (CONTAINER + "at: resources.limits.memory\nassert: self ^<= '1Gi'", "wrong-type"),
        (DEPLOYMENT + "at: spec\noperation: ^create\nassert: self == oldSelf", "never-applies"),
        ("match: {kind: Namespace, namespace: ^prod}\nassert: has(self.spec)", "never-applies"),
    ],
)
def test_rules_that_read_well_and_cannot_work(faults, keys, rule):
    assert [each.rule for each in faults(as_rule(keys))] == [f"policy/{rule}"]
