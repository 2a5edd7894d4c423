# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: references
description: Selectors that only just miss the pods of the set.
source: kubernetes/kubernetes, pkg/controller

params:
  mostWorkloads:
    default: 5000
    description: In a set with more workloads, or six times as many pod labels, a selector is compared only with its namesakes.

let:
  # The kinds whose pods are known. An operator's are not, so a selector that takes nothing may well be right.
  owners: >-
    objects('apps', 'Deployment') + objects('apps', 'StatefulSet') + objects('apps', 'DaemonSet')
    + objects('apps', 'ReplicaSet') + objects('', 'ReplicationController') + objects('', 'Pod')
    + objects('batch', 'Job') + objects('batch', 'CronJob')
    + objects('argoproj.io', 'Rollout') + objects('apps.openshift.io', 'DeploymentConfig')

  # The index is built in stages, as each has a limit of steps. A set that would pass it has none.
  workloads: "size(owners) > params.mostWorkloads ? [] : owners.map(owner, podsOf(owner, templateOf(dyn(owner))))"
  podLabels: >-
    ([0] + workloads.map(pods, size(pods.labels))).sum() > 6 * params.mostWorkloads ? []
    : workloads.map(pods, pods.labels.transformList(label, value, type(value) == string,
      [pods.namespace + ' ' + label, [value, pods]])).flatten()
  podLabelsByName: grouped(podLabels)
  # By namespace and label, and then by value.
  workloadsByLabel: podLabelsByName.transformMap(label, pairs, grouped(pairs))
  labelsByNamespace: grouped(workloadsByLabel.map(label, label.split(' ', 2)))
  workloadsByName: grouped(workloads.map(pods, size(podLabels) > 0, [pods.namespace + '/' + pods.name, pods]))
  isIndexed: size(podLabels) > 0 || size(owners) <= params.mostWorkloads && workloads.all(pods, size(pods.labels) == 0)
  longRunningKinds: "['Deployment', 'StatefulSet', 'DaemonSet']"
  namesakes: >-
    isIndexed ? workloadsByName[?ownNamespace + '/' + nameOf(object)].orValue([])
    : longRunningKinds.map(kind, [?lookup('apps', kind, ownNamespace, nameOf(object))]).flatten()
      .map(owner, podsOf(owner, templateOf(owner)))

functions:
  templateOf:
    params: [owner]
    body: >-
      owner.kind == 'Pod' ? owner
      : mapIn((owner.kind == 'CronJob' ? specOf(mapIn(specOf(owner).?jobTemplate)) : specOf(owner)).?template)
  podsOf:
    params: [owner, template]
    body: >-
      {
        'kind': owner.kind, 'namespace': namespaceOf(owner), 'name': nameOf(owner),
        'labels': mapIn(mapIn(template.?metadata).?labels), 'spec': mapIn(template.?spec),
        'isHook': 'helm.sh/hook' in mapIn(owner.?metadata.?annotations)
      }
  valuesOfLabel:
    params: [label]
    body: workloadsByLabel[?ownNamespace + ' ' + label].orValue({})
  # The shortest list that holds all the workloads which some labels select.
  candidatesFor:
    params: [labels]
    body: >-
      !isIndexed ? namesakes
      : labels.transformList(label, value, valuesOfLabel(label)[?value].orValue([])).sortBy(found, size(found))[?0].orValue([])
  carries:
    params: [pods, labels]
    body: labels.all(label, value, pods.labels[?label] == optional.of(value))
  selectsPods:
    params: [labels]
    body: candidatesFor(labels).exists(pods, carries(pods, labels))

  # What one entry of a selector that takes nothing was probably meant to be, as the end of a sentence, or ''.
  evidenceOfMiss:
    params: [labels, label]
    body: >-
      (
        [?nearest(labels[label], valuesOfLabel(label))].map(near,
          isSlipOf(labels[label], near) && selectsPods(merge(labels, {label: near})),
          '; did you mean ' + label + ': ' + near + '?')
        + [?nearest(label, labelsByNamespace[?ownNamespace].orValue([]))].map(near,
          isSlipOf(label, near) && selectsPods(merge(without(labels, [label]), {near: labels[label]})),
          '; did you mean ' + near + ': ' + labels[label] + '?')
        + namesakes.map(pods,
          namesApplication(label) && label in pods.labels && pods.labels[label] != labels[label]
            && !differOnlyInDigits(pods.labels[label], labels[label]) && !(pods.labels[label] + labels[label]).matches('[$<{]'),
          '; those of the ' + pods.kind + ' ' + pods.name + ' have ' + label + ': ' + pods.labels[label])
      )[?0].orValue('')
  # Other labels, such as a role or a colour, are switched on purpose or while the pods run.
  namesApplication:
    params: [label]
    body: label in ['app', 'name', 'k8s-app', 'app.kubernetes.io/name']

rules:
  - id: selector-misses
    description: A selector that takes no pod of the set, while the set shows which were meant, is probably a slip.
    severity: warning
    each: "selectsPods(self) ? [] : self.map(label, label)"
    let:
      evidence: evidenceOfMiss(self, item)
    assert: evidence == '' && (isIndexed || notChecked('the set has too many workloads or pod labels; divide it with `sets` in the config'))
    field: "[${item}]"
    message: the selector takes no pod here${evidence}
    help: Make the selector agree with the labels of the pod template.
    cases: &selectors
      - {match: {apiVersion: v1, kind: Service}, at: spec.selector, when: object.spec.type != 'ExternalName'}
      - {match: {apiVersion: policy/v1, kind: PodDisruptionBudget}, at: spec.selector.matchLabels}
      - {match: {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy}, at: spec.podSelector.matchLabels}

  - id: selected-pods-removed
    description: A selector is left without pods when the workload of its name is removed.
    severity: warning
    let:
      gone: longRunningKinds.filter(kind, wasRemoved('apps', kind, ownNamespace, nameOf(object)))
    assert: size(gone) == 0 || size(self) == 0 || selectsPods(self)
    yieldsTo: [references/selector-misses]
    message: the selector takes no pod here, as this change removes the ${gone[0]} ${nameOf(object)}
    help: Remove this object too, unless something else makes such pods now.
    cases: *selectors

  - id: selector-lost-pods
    description: A selector that took pods of the set is changed to take none.
    severity: warning
    # A near miss is told better by `selector-misses`.
    assert: >-
      self == oldSelf || size(self) == 0 || size(oldSelf) == 0 || selectsPods(self) || !selectsPods(oldSelf)
      || !isIndexed || self.exists(label, evidenceOfMiss(self, label) != '')
    message: the selector takes no pod here, though the old one still would
    help: Make the selector agree with the labels of the pod template, unless something else makes such pods.
    cases: *selectors
