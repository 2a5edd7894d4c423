import pytest

from policycheck.engine.cel.checker import check
from policycheck.engine.cel.environment import Definition, Environment
from policycheck.engine.cel.tree import walk
from policycheck.engine.cel.types import BOOL, DYN, parse_type
from policycheck.engine.cluster.cel_types import rule_type, type_from_schema
from policycheck.engine.cluster.schema import Mode, Schema, SchemaOrigin, built_in

POLICY = Environment("policy", {"twice": Definition(("x",), "x + x")})
KUBERNETES = Environment("kubernetes")
POD = {"self": type_from_schema(built_in("core.v1.PodSpec"))}
DEVICE = {
    "device": "{driver: string[63], attributes: map(string[63], map(string[32], any[64])[32])[32],"
    " capacity: map(string[63], map(string[32], Quantity)[32])[32]}"
}


@pytest.mark.parametrize(
    ("marked", "message", "hint"),
    [
        ("^slef.hostPID", "no such variable: slef", 'did you mean "self"?'),
        ("self.^hostPid", "self has no field hostPid", 'did you mean "hostPID"?'),
        ("self.containers.all(c, has(c.^imgae))", "c has no field imgae", '"image"'),
        ("self.?securityContext.^runAsUsr.hasValue()", "has no field runAsUsr", '"runAsUser"'),
        ("self.containers.^name == ''", "is list<object>, which has no fields", "[0]"),
        ("self.nodeName.^startswith('a')", "no such function: startswith", '"startsWith"'),
        ("sets.^contain([1], [1])", "no such function: sets.contain", '"sets.contains"'),
        ("self.nodeName.^startsWith(1)", "there is no string.startsWith(int)", "(string)"),
        ("self.priority ^== '1'", '"==" does not apply to int and string', "convert"),
        ("self.?priority ^> 1", "optional<int> and int", ".orValue"),
        ("quantity('1') ^< quantity('2')", "Quantity and Quantity", ".isLessThan()"),
        ("^self.nodeName && true", "self.nodeName must be bool, but it is string", ""),
        ("^self.priority.all(x, true)", "all() needs a list or a map, not int", ""),
        ("self.containers.^all(true)", "all() is called with the wrong arguments", ""),
        ("self.nodeName.matches(^'(')", "the pattern is not valid", "RE2"),
        ("^quantity('1GB') == null", "not a quantity", ""),
        ("^twice(1, 2)", "twice() takes 1 argument", ""),
        ("^self.priority + 1", "the result must be bool, but it is int", ""),
        ("self.hostPID &&^", "a value must follow", ""),
    ],
)
def test_one_fault_is_reported_once_at_its_place(marked, message, hint):
    (fault,) = check(marked.replace("^", ""), POLICY, POD, BOOL).faults
    assert message in fault.message and hint in (fault.hint or "")
    assert fault.offset == marked.index("^")


@pytest.mark.parametrize(
    "source",
    [
        "1 == 1.0 && [1, 'a'].size() == 2 && self.nodeName != null",
        "(self.hostPID ? self.nodeName : null) == 'a'",
        "'dnsConfig' in self && size(self) > 1 && self.all(k, self[k] != null)",
        "self.?securityContext.orValue({}).?runAsUser.orValue(null) != 0",
        "self.volumes + self.containers != []",
        "cel.bind(names, self.containers.map(c, c.name), names.sort() == names.distinct())",
        "twice(1)",
    ],
)
def test_a_policy_may_say_what_runs_well_but_the_server_refuses(source):
    assert check(source, POLICY, POD, BOOL).faults == []
    assert check(source, KUBERNETES, POD, BOOL).faults


@pytest.mark.parametrize(
    "source",
    [
        "x.distinct().sort().join(' ')",
        "x[?'a'].orValue(null).name",
        "(x + ['a'])[0].name",
        "(x ? self.volumes : self.containers)[0].emptyDir",
        "(x ? self.?dnsConfig : null).value().options",
    ],
)
def test_a_policy_is_not_faulted_on_a_guess(source):
    assert check(source, POLICY, POD | {"x": DYN}).faults == []


def test_every_sub_expression_has_a_type():
    checked = check("self.?containers.orValue([]).map(c, c.name)", POLICY, POD)
    types = [str(checked.type_of(node)) for node in walk(checked.tree)]
    assert types[:4] == ["list<string>", "list<object>", "optional<list<object>>", "object"]
    assert "containers" in POD["self"].required and "volumes" not in POD["self"].required


def test_a_recursive_schema_is_followed_as_far_as_the_expression_goes():
    tree = {"type": "object", "properties": {"size": {"type": "integer"}}}
    tree["properties"]["children"] = {"type": "array", "items": tree}
    variables = {"self": type_from_schema(Schema(tree, SchemaOrigin(Mode.CRD)))}
    assert str(check("self.children[0].children[0].size", POLICY, variables).type) == "int"


@pytest.mark.parametrize(
    ("source", "is_taken"),
    [
        ("self.a__dash__b > 1.5 && self.__namespace__ == self.namespace", True),
        ("self.since + duration('1h') > self.since && self.metadata.name != self.kind", True),
        ("self.port == 1 || self.port == 'http'", True),
        ("self.port", False),
        ("self.a__dash__b == 1", False),
        ("has(self.metadata.labels)", False),
        ("has(self.anything)", False),
        ("self['namespace'] == ''", False),
    ],
)
def test_a_crd_rule_is_typed_by_its_schema(source, is_taken):
    properties = {
        "a-b": {"type": "number"},
        "namespace": {"type": "string"},
        "since": {"type": "string", "format": "date-time"},
        "port": {"x-kubernetes-int-or-string": True},
        "anything": {"x-kubernetes-preserve-unknown-fields": True},
    }
    root = Schema(
        {"type": "object", "properties": properties}, SchemaOrigin(Mode.CRD), is_root=True
    )
    assert (not check(source, KUBERNETES, {"self": rule_type(root)}, BOOL).faults) is is_taken


def test_the_authorizer_is_typed():
    variables = {"authorizer": parse_type("Authorizer")}
    asking = "authorizer.group('').resource('pods').check('get')"
    assert not check(f"{asking}.allowed()", KUBERNETES, variables, BOOL).faults
    assert check(f"{asking}.reason()", KUBERNETES, variables, BOOL).faults


@pytest.mark.parametrize(
    ("selector", "fault"),
    [
        ("device.attributes['a'].b", None),
        ("cel.bind(a, device.attributes['a'], a.?b.orValue(false))", None),
        ("device.capacity['a'].memory.isGreaterThan(quantity('40GB'))", None),
        ("device.attributes.all(d, device.attributes[d].all(n, n != ''))", None),
        ("device.attributes['a'].b.c", "must be bool, but it is dyn"),
        ("device.attributes['a'].b.all(x, true)", "needs a list or a map"),
        ("device.attributes['a'] == 'b'", "does not apply"),
        ("device.drivers == ''", 'did you mean "driver"?'),
        ("[1].sort() == [1]", "Kubernetes has no function sort"),
        ("device.attributes.all(d, " * 4 + "true))))", "too complex"),
    ],
)
def test_a_selector_in_a_string_is_checked(cel, selector, fault):
    found = cel("checkCel(self, variables).map(f, f.message)", self=selector, variables=DEVICE)
    assert [fault in message for message in found] == ([True] if fault else [])


@pytest.mark.parametrize("text", ["", "lst(int)", "map(int)", "{a int}", "string[", "int int"])
def test_a_malformed_type_is_an_error(failure, text):
    assert "is not a type" in failure("checkCel('true', {'x': self})", self=text).message
