# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: jobset
description: The PersistentVolumeClaims that a JobSet creates for all of its pods.
source: kubernetes-sigs/jobset v0.12.0, pkg/webhooks/jobset_webhook.go
match: {apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet}

rules:
  - id: claim-template
    description: A claim template has a name of its own, which some container mounts.
    at: spec.volumeClaimPolicies.*.templates.*
    let:
      name: self.?metadata.?name.orValue('')
      pods: jobsOf(object.spec).map(job, job.template.?spec.?template.?spec.orValue({}))
    field: metadata.name
    cases:
      - assert: isSubdomain(name) && size(name + '-' + storedName) <= 63
        message: '"${name}-${storedName}" cannot be the name of the claim'
        help: Use lower-case letters, digits and dashes, and at most 62 characters together with the JobSet's name.
      - unique: name
        message: the name ${name} is already used at ${first}
        help: Rename one of the templates.
      - assert: >-
          pods.exists(pod, containersOf(pod).exists(container, name in byField(container.?volumeMounts.orValue([]), 'name')))
        message: no container mounts the claim "${name}"
        help: Add a volumeMount of that name, or remove the template.
      - assert: pods.all(pod, !(name in byField(pod.?volumes.orValue([]), 'name')))
        message: a pod has a volume of its own that is named "${name}"
        help: Remove that volume. JobSet adds one for each claim template.

  - id: claim-namespace
    description: A claim is created in the namespace of its JobSet.
    yieldsTo: crd
    at: spec.volumeClaimPolicies.*.templates.*.metadata.namespace
    assert: self == ''
    message: a claim template cannot have a namespace
    help: Remove it.
