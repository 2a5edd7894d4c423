# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: references
description: Names that lead to no object.
source: kubernetes/kubernetes, pkg/kubelet and pkg/controller

rules:
  - id: absent-target
    description: A name that leads to no object, while the set shows which was meant, is probably a slip.
    severity: warning
    match: {part: TargetName}
    when: type(self) == string
    let:
      evidence: evidenceOfAbsence(targetGroup, targetKind, targetNamespace, self)
    assert: evidence == ''
    yieldsTo: [kubernetes/pod-priority-class]
    message: there is no ${targetKind} "${self}" here${evidence}
    help: Correct the reference. If the cluster has this ${targetKind}, give it with --policy.
