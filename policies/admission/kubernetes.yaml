# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: engines
description: How the policies of each admission engine read as those of Kubernetes itself.
uses: [neighbours]

functions:
  fitsAny:
    description: Whether a text fits one of the patterns. No patterns take all.
    params: [patterns, text]
    body: size(patterns) == 0 || patterns.exists(pattern, glob(pattern, text))
  labelsOf:
    params: [holder]
    body: "holder == null ? {} : holder.?metadata.?labels.orValue({})"
  selectsNamespace:
    description: >-
      Whether a selector takes a request's Namespace, which may be the object itself. One without labels is not given,
      and may have any.
    params: [selector, target, home]
    body: >-
      home == null ? target.kind != 'Namespace' || matchesSelector(selector, labelsOf(target))
      : has(home.metadata.labels) ? matchesSelector(selector, home.metadata.labels)
      : cel.bind(label, 'kubernetes.io/metadata.name', matchesSelector({
          'matchLabels': selector.?matchLabels.orValue({}).transformMap(name, value, name == label, value),
          'matchExpressions': selector.?matchExpressions.orValue([]).filter(each, each.key == label)
        }, {label: home.metadata.name}))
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
      cel.bind(bindings,
        objects('admissionregistration.k8s.io', object.kind + 'Binding')
          .filter(binding, specOf(binding).?policyName.orValue('') == nameOf(object)),
        [{
          'spec': dyn(object).spec,
          'bindings': bindings.map(binding, binding.spec).distinct(),
          'doubt': bindings.exists(one, bindings.exists(other, nameOf(one) == nameOf(other) && one.spec != other.spec))
            ? 'The set has bindings of one name that differ. `sets` in the config can keep them apart.' : '',
          'unapplied': unappliedMutations
        }])
  # The * keeps this to those under --policy. Most operators deploy one, for their own kinds alone.
  - apiVersion: admissionregistration.k8s.io/*
    kind: "*WebhookConfiguration"
    policies: "[{'reason': 'webhooks are not called'}]"
  - apiVersion: [policies.kubewarden.io/*, policy.jspolicy.com/*]
    kind: [AdmissionPolicy, AdmissionPolicyGroup, ClusterAdmissionPolicy, ClusterAdmissionPolicyGroup, JsPolicy]
    policies: "[{'reason': 'the policies of this engine are not run'}]"
