"""The admission policies of each engine, on objects, on the pods of templates and on removals."""

import json

import pytest

import policycheck

GROUP = "admissionregistration.k8s.io"
PINNED = "object.spec.containers.all(c, !c.image.endsWith(':latest'))"
TEAM = "'team' in object.metadata.?labels.orValue({})"
IMAGE = "spec.containers[0].image"
IN_TEMPLATE = f"spec.template.{IMAGE}"


def made(api_version, kind, name="own", spec=None, **metadata):
    own = {"apiVersion": api_version, "kind": kind, "metadata": {"name": name, **metadata}}
    return own if spec is None else own | {"spec": spec}


def pod_spec(image="web:latest"):
    return {"containers": [{"name": "app", "image": image}]}


def pod(name="web", image="web:latest", namespace="shop", **metadata):
    return made("v1", "Pod", name, pod_spec(image), namespace=namespace, **metadata)


def workload(kind="Deployment", image="web:latest", api_version="apps/v1", **metadata):
    template = {"metadata": {"labels": {"app": "web"}}, "spec": pod_spec(image)}
    spec = {"selector": {"matchLabels": {"app": "web"}}, "template": template}
    return made(api_version, kind, "web", spec, namespace="shop", **metadata)


def matching(*resources, operations=("CREATE", "UPDATE")):
    rule = {"apiGroups": ["*"], "apiVersions": ["*"], "operations": operations}
    return {"resourceRules": [rule | {"resources": resources or ["pods"]}]}


def validating(expression=PINNED, constraints=None, actions=("Deny",), **more):
    spec = {"matchConstraints": constraints or matching(), **more}
    spec["validations"] = [{"expression": expression}]
    binding = {"policyName": "own", "validationActions": actions}
    return [
        made(f"{GROUP}/v1", "ValidatingAdmissionPolicy", spec=spec),
        made(f"{GROUP}/v1", "ValidatingAdmissionPolicyBinding", spec=binding),
    ]


def mutating(expression, constraints=None, name="mend", **more):
    mutation = {"patchType": "ApplyConfiguration", "applyConfiguration": {"expression": expression}}
    spec = {"matchConstraints": constraints or matching(), "mutations": [mutation], **more}
    spec.setdefault("reinvocationPolicy", "Never")
    return [
        made(f"{GROUP}/v1beta1", "MutatingAdmissionPolicy", name, spec),
        made(f"{GROUP}/v1beta1", "MutatingAdmissionPolicyBinding", name, {"policyName": name}),
    ]


def kyverno(expression=PINNED, **more):
    spec = {"matchConstraints": matching(), "validations": [{"expression": expression}], **more}
    return made("policies.kyverno.io/v1", "ValidatingPolicy", spec=spec)


def cluster_policy(expression=PINNED, wanted=None, spec=None, **more):
    rule = {"name": "pin", "match": {"any": [{"resources": {"kinds": ["Pod"], **(wanted or {})}}]}}
    rule["validate"] = {"cel": {"expressions": [{"expression": expression}]}}
    spec = {"validationFailureAction": "Enforce", "rules": [rule | more], **(spec or {})}
    return made("kyverno.io/v1", "ClusterPolicy", spec=spec)


def gatekeeper(engine="K8sNativeValidation", match=None, **more):
    test = "variables.anyObject.spec.containers.all(c, !c.image.endsWith(variables.params.tag))"
    code = {"engine": engine, "source": {"validations": [{"expression": test}]}}
    template = {"crd": {"spec": {"names": {"kind": "Pinned"}}}, "targets": [{"code": [code]}]}
    match = {"kinds": [{"apiGroups": [""], "kinds": ["Pod"]}], **(match or {})}
    spec = {"match": match, "parameters": {"tag": ":latest"}, **more}
    return [
        made("templates.gatekeeper.sh/v1", "ConstraintTemplate", "pinned", template),
        made("constraints.gatekeeper.sh/v1beta1", "Pinned", spec=spec),
    ]


def as_text(*objects):
    return "\n---\n".join(map(json.dumps, objects))


def told(report):
    """Return each violation as its severity and path, and then why something was not checked."""
    return [
        *(f"{each.severity} {each.path}".strip() for each in report.violations),
        *(each.reason for each in report.unchecked if each.rule),
        *(each.reason for each in report.unchecked_targets),
    ]


@pytest.fixture
def said(write):
    def said(given, *objects, old=None, select="admission"):
        policies = write("given.yaml", as_text(*given)) if given else ()
        text, old = as_text(*objects), old and as_text(old)
        return told(policycheck.check_text(text, old=old, policies=policies, select=select))

    return said


@pytest.mark.parametrize("policies", [validating(), [kyverno()], [cluster_policy()], gatekeeper()])
def test_a_policy_on_pods_holds_for_pods_and_templates_whether_given_or_deployed(said, policies):
    assert said(policies, pod(), workload()) == [f"error {IMAGE}", f"error {IN_TEMPLATE}"]
    assert said([], *policies, workload()) == [f"error {IN_TEMPLATE}"]
    assert said(policies, pod(image="web:1"), workload(image="web:1")) == []


@pytest.mark.parametrize(
    ("policies", "expected"),
    [
        ([kyverno(validationActions=["Audit"])], ["warning"]),
        ([cluster_policy(spec={"validationFailureAction": "Audit"})], ["warning"]),
        (gatekeeper(enforcementAction="warn"), ["warning"]),
        (gatekeeper(enforcementAction="dryrun"), []),
        (gatekeeper(match={"excludedNamespaces": ["sh*"]}), []),
        ([cluster_policy(exclude={"any": [{"resources": {"namespaces": ["shop"]}}]})], []),
        ([cluster_policy(exclude={"any": [{"clusterRoles": ["cluster-admin"]}]})], ["warning"]),
        ([cluster_policy(wanted={"selector": {"matchLabels": {"app": "w*"}}})], ["error"]),
        ([cluster_policy(wanted={"selector": {"matchLabels": {"app": "db"}}})], []),
    ],
)
def test_an_engines_own_settings_count(said, policies, expected):
    assert said(policies, pod(labels={"app": "web"})) == [f"{each} {IMAGE}" for each in expected]


def test_kyverno_overrides_an_action_by_namespace_and_spares_kube_system(said):
    overrides = [{"action": "Audit", "namespaces": ["dev-*"]}]
    policy = cluster_policy(spec={"validationFailureActionOverrides": overrides})
    pods = (pod(namespace=each) for each in ("dev-1", "shop", "kube-system"))
    assert said([policy], *pods) == [f"warning {IMAGE}", f"error {IMAGE}"]


def test_an_exception_to_a_validating_policy(said):
    def exception(name="own", **more):
        condition = {"name": "a", "expression": "object.metadata.name.startsWith('web')"}
        spec = {"policyRefs": [{"name": name, "kind": "ValidatingPolicy"}], **more}
        spec["matchConditions"] = [condition]
        return made("policies.kyverno.io/v1", "PolicyException", spec=spec)

    assert said([kyverno(), exception()], pod(), workload(), pod("db")) == [f"error {IMAGE}"]
    assert said([kyverno(), exception("other")], pod()) == [f"error {IMAGE}"]
    assert said([kyverno(), exception(images=["db:latest"])], pod()) == [f"error {IMAGE}"]


def test_an_exception_to_a_cluster_policy(said):
    def exception(name="own", rule="pin"):
        spec = {"exceptions": [{"policyName": name, "ruleNames": [rule]}]}
        spec["match"] = {"any": [{"resources": {"kinds": ["Pod"], "names": ["web*"]}}]}
        return made("kyverno.io/v2", "PolicyException", spec=spec)

    assert said([cluster_policy(), exception()], pod(), workload(), pod("db")) == [f"error {IMAGE}"]
    for other in (exception(name="not-own"), exception(rule="other")):
        assert said([cluster_policy(), other], pod()) == [f"error {IMAGE}"]
    conditional = exception()
    conditional["spec"]["conditions"] = {"any": []}
    assert "conditions" in said([cluster_policy(), conditional], pod())[0]


STRICT = {"namespaceSelector": {"matchLabels": {"strict": "yes"}}}


@pytest.mark.parametrize("policies", [[cluster_policy(wanted=STRICT)], gatekeeper(match=STRICT)])
def test_a_namespace_selector_needs_the_namespace(said, policies):
    assert said(policies, pod()) == ["the Namespace shop is not given, so it has no labels"]
    assert said([*policies, made("v1", "Namespace", "shop")], pod()) == []
    strict = made("v1", "Namespace", "shop", labels={"strict": "yes"})
    assert said([*policies, strict], pod()) == [f"error {IMAGE}"]


@pytest.mark.parametrize(
    ("policies", "reason"),
    [
        (gatekeeper(engine="Rego"), "Rego is not run"),
        (gatekeeper()[1:], "its ConstraintTemplate is not given"),
        (gatekeeper()[:1], "no constraint of its kind is given"),
        ([kyverno("resource.List('v1', 'pods', '') == []")], "no function List()"),
        ([kyverno("variables.absent")], "variables.absent is not defined"),
        ([kyverno("object.")], "it cannot be run"),
        ([cluster_policy(validate={"pattern": {}})], "no validations in CEL"),
        ([cluster_policy(context=[])], "with a context"),
        ([cluster_policy(match={"any": [{"roles": ["dev"]}]})], "who asks"),
        ([made("kyverno.io/v1", "ClusterPolicy", spec={"rules": 1})], "it cannot be read"),
        ([made("policies.kyverno.io/v1", "MutatingPolicy", spec={})], "are not run"),
        ([made("policies.kubewarden.io/v1", "ClusterAdmissionPolicy", spec={})], "are not run"),
        (mutating("Object{spec: nothing}"), "no variable nothing"),
        (mutating("Object{}")[:1], "no binding"),
    ],
)
def test_what_cannot_be_run_is_named(said, policies, reason):
    (only,) = said(policies, pod())
    assert reason in only


def test_policies_of_one_name_that_differ_only_warn(said):
    assert said([], kyverno(), kyverno("true"), pod()) == [f"warning {IMAGE}"]
    assert said([], *validating(), *validating(actions=["Audit"]), pod()) == [f"warning {IMAGE}"]
    assert said([], *validating(), *validating(), pod()) == [f"error {IMAGE}"]
    assert said([kyverno()], kyverno("true"), pod()) == []


def test_a_policy_on_a_workload_and_its_pods_reports_once(said):
    policies = validating(TEAM, matching("pods", "deployments"))
    assert said(policies, workload()) == ["error metadata.labels[team]"]
    labelled = workload(labels={"team": "a"})
    assert said(policies, labelled) == ["error spec.template.metadata.labels[team]"]


@pytest.mark.parametrize(
    ("kind", "expression"),
    [
        ("Deployment", "object.metadata.ownerReferences[0].kind == 'ReplicaSet'"),
        ("Deployment", "'pod-template-hash' in object.metadata.labels"),
        ("StatefulSet", "object.metadata.name == 'web-0' && object.metadata.namespace == 'shop'"),
        ("DaemonSet", "object.spec.enableServiceLinks && request.operation == 'CREATE'"),
    ],
)
def test_a_pod_has_what_its_controller_and_the_server_give_it(said, kind, expression):
    assert said(validating(expression), workload(kind)) == []
    assert len(said(validating(f"!({expression})"), workload(kind))) == 1


def test_a_template_in_an_unknown_kind_only_warns(said):
    rollout = workload("Canary", api_version="example.com/v1")
    assert said(validating(), rollout) == [f"warning {IN_TEMPLATE}"]
    rollout["metadata"]["labels"] = {"team": "a"}
    assert said(validating(TEAM, matching("pods", "canaries")), rollout) == []


def test_a_pod_is_found_by_its_shape_in_a_catalogue(tree):
    def mapping(**fields):
        return {"type": "object", "properties": fields}

    def listing(**fields):
        return {"type": "array", "items": mapping(**fields)}

    text = {"type": "string"}
    spec = mapping(containers=listing(name=text, image=text), volumes=listing(name=text))
    workers = listing(pods=mapping(metadata=mapping(), spec=spec))
    schema = mapping(spec=mapping(workers=workers, notPods=mapping(spec=mapping())))
    fleet = {"workers": [{"pods": {"spec": pod_spec()}}], "notPods": {"spec": {}}}
    tree(
        {
            ".policycheck.yaml": "catalogs: [catalog]",
            "catalog/example.com/fleet_v1.json": json.dumps(schema),
            "app/policy.yaml": as_text(*validating()),
            "app/fleet.yaml": as_text(made("example.com/v1", "Fleet", spec=fleet)),
        }
    )
    assert told(policycheck.check("app")) == [f"warning spec.workers[0].pods.{IMAGE}"]


ADD_TEAM = "Object{ // a comment's end\n metadata: Object.metadata{labels: {'team': 'shop'}}}"


def test_a_mutation_comes_before_validation(said):
    assert said([*validating(TEAM), *mutating(ADD_TEAM)], pod(), workload()) == []


@pytest.mark.parametrize(("again", "expected"), [("IfNeeded", []), ("Never", ["error"])])
def test_a_mutation_may_ask_to_see_what_later_ones_add(said, again, expected):
    each = "Object.spec.containers{name: c.name, workingDir: '/a'}"
    first = f"Object{{spec: Object.spec{{containers: object.spec.containers.map(c, {each})}}}}"
    later = (
        "Object{spec: Object.spec{containers: [Object.spec.containers{name: 'b', image: 'b:1'}]}}"
    )
    given = [*mutating(first, reinvocationPolicy=again), *mutating(later, name="sidecar")]
    given += validating("object.spec.containers.all(c, has(c.workingDir))")
    assert [each.split()[0] for each in said(given, pod())] == expected


def test_a_mutation_may_supply_a_required_field(said):
    scaler = made("autoscaling/v2", "HorizontalPodAutoscaler")
    scaler["spec"] = {
        "scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "a"}
    }
    given = mutating("Object{spec: Object.spec{maxReplicas: 3}}", matching("*"))
    assert said([], scaler, select=()) == ["error spec.maxReplicas"]
    assert said(given, scaler, select=()) == []
    bare = made("v1", "Pod", spec={"containers": [{"name": "app"}]})
    image = (
        "Object{spec: Object.spec{containers: [Object.spec.containers{name: 'app', image: 'a:1'}]}}"
    )
    assert said([], bare, select=()) == [f"error {IMAGE}"]
    assert said(mutating(image), bare, select=()) == []


def test_a_deployed_constraint_without_its_template_is_named(tree):
    tree({"app/own.yaml": as_text(gatekeeper()[1]), "app/pod.yaml": as_text(pod())})
    assert told(policycheck.check("app")) == ["its ConstraintTemplate is not given"]


def test_what_a_mutation_did_on_creation_is_no_change(said):
    sidecar = (
        "Object{spec: Object.spec{containers: [Object.spec.containers{name: 'b', image: 'b:1'}]}}"
    )
    policies = validating("size(object.spec.containers) == 2")
    for operations in (["CREATE"], ["CREATE", "UPDATE"]):
        given = [*policies, *mutating(sidecar, matching(operations=operations))]
        assert said(given, pod(labels={"a": "b"}), old=pod(), select=()) == []


def test_a_fault_stands_at_its_container_whatever_a_mutation_adds(said):
    first = "Object.spec.containers{name: 'b', image: 'b:1'}, Object.spec.containers{name: 'app'}"
    given = [*validating(), *mutating(f"Object{{spec: Object.spec{{containers: [{first}]}}}}")]
    assert said(given, workload()) == [f"error {IN_TEMPLATE}"]


def test_a_mutation_that_fails_refuses_the_object(said):
    broken = "Object{spec: Object.spec{hostname: object.spec.absent}}"
    assert said(mutating(broken), pod()) == ["error"]
    assert said(mutating(broken, failurePolicy="Ignore"), pod()) == []


def test_a_field_that_an_unapplied_mutation_names_is_not_judged(said):
    assign = made("mutations.gatekeeper.sh/v1", "AssignMetadata")
    assign["spec"] = {"location": "metadata.labels.team"}
    assert said([*validating(TEAM), assign], pod())[0].endswith("not applied may set team")
    assert said([*validating(), assign], pod())[0] == f"error {IMAGE}"


def test_a_policy_on_deletion_sees_what_is_removed_but_not_what_moves(tree, commit, tmp_path):
    keep = "!('keep' in oldObject.metadata.?labels.orValue({}))"
    policies = validating(keep, matching("configmaps", "namespaces", operations=["DELETE"]))
    kept = {name: as_text(made("v1", "ConfigMap", name, labels={"keep": ""})) for name in "ab"}
    tree({"app/policy.yaml": as_text(*policies), "app/c.yaml": as_text(made("v1", "ConfigMap"))})
    tree({f"app/{name}.yaml": text for name, text in kept.items()})
    commit()
    (tmp_path / "app/a.yaml").unlink()
    (tmp_path / "app/c.yaml").unlink()
    (tmp_path / "app/b.yaml").rename(tmp_path / "app/moved.yaml")
    (violation,) = policycheck.check(".", base="main").violations
    assert (violation.rule, violation.file) == ("admission/own", "app/policy.yaml")
    assert violation.message.startswith("ConfigMap a is removed")


def test_a_removed_namespace_is_selected_by_its_own_labels(tree, commit, tmp_path):
    policies = validating("false", matching("namespaces", operations=["DELETE"]) | STRICT)
    spaces = made("v1", "Namespace", "a", labels={"strict": "yes"}), made("v1", "Namespace", "b")
    tree({"app/policy.yaml": as_text(*policies), "app/spaces.yaml": as_text(*spaces)})
    commit()
    (tmp_path / "app/spaces.yaml").unlink()
    (violation,) = policycheck.check(".", base="main").violations
    assert violation.message.startswith("Namespace a is removed")


def test_a_missing_parameter_only_warns_if_the_set_deploys_the_policy(said):
    policy, binding = validating(paramKind={"apiVersion": "v1", "kind": "ConfigMap"})
    binding["spec"]["paramRef"] = {"name": "limits", "parameterNotFoundAction": "Deny"}
    assert said([policy, binding], pod()) == ["error"]
    assert said([], policy, binding, pod()) == ["warning"]
