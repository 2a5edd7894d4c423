# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: engines
description: How the policies of each admission engine read as those of Kubernetes itself.

functions:
  fitsAny:
    description: Whether a text fits one of the patterns. No patterns take all.
    params: [patterns, text]
    body: size(patterns) == 0 || patterns.exists(pattern, glob(pattern, text))
  labelsOf:
    params: [holder]
    body: "holder == null ? {} : holder.?metadata.?labels.orValue({})"
  everything:
    description: The matchConstraints that take all requests of these operations.
    params: [operations]
    body: >-
      {'resourceRules': [{'apiGroups': ['*'], 'apiVersions': ['*'], 'resources': ['*'], 'operations': operations}]}

admission:
  - apiVersion: admissionregistration.k8s.io/*
    kind: [ValidatingAdmissionPolicy, MutatingAdmissionPolicy]
    when: has(dyn(object).spec)
    policies: >-
      [{
        'spec': dyn(object).spec,
        'bindings': dyn(objects('admissionregistration.k8s.io', object.kind + 'Binding')
          .filter(binding, binding.?spec.?policyName.orValue('') == object.metadata.name)
          .map(binding, binding.spec))
      }]
  # The * keeps this to those under --policy. Most operators deploy one, for their own kinds alone.
  - apiVersion: admissionregistration.k8s.io/*
    kind: "*WebhookConfiguration"
    policies: "[{'reason': 'webhooks are not called'}]"
