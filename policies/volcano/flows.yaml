# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: volcano
description: The order of the jobs in a JobFlow.
source: volcano-sh/volcano v1.15.1, pkg/webhooks/admission/jobflows
match: &flow {apiVersion: flow.volcano.sh/v1alpha1, kind: JobFlow}

kinds:
  - {<<: *flow, schema: "builtin:volcano/job.yaml#/$defs/JobFlow"}

let:
  flows: byField(object.?spec.?flows.orValue([]), 'name')

functions:
  withTargets:
    params: [names]
    body: (names + names.map(name, flows[?name].?dependsOn.?targets.orValue([])).flatten()).distinct()

rules:
  - id: flow-order
    description: A flow waits for other flows of its JobFlow, and not in a circle.
    help: Name another flow, which does not wait for this one.
    cases:
      - at: spec.flows.*.dependsOn.targets.*
        assert: self in flows
        message: there is no flow "${self}"${suggestion(self, flows)}
      - at: spec.flows.*
        assert: "!(self.name in withTargets(withTargets(withTargets(withTargets(self.?dependsOn.?targets.orValue([]))))))"
        field: dependsOn
        message: the flow ${self.name} waits for itself, through dependsOn
