# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kueue
description: The way from a workload to its quota. These are warnings, as the cluster may hold more than the set.
source: kubernetes-sigs/kueue v0.19.2, pkg/cache and pkg/scheduler/scheduler.go
match: {apiVersion: &both [kueue.x-k8s.io/v1beta1, kueue.x-k8s.io/v1beta2], kind: LocalQueue}

let:
  workloadNamespace: object.metadata.?namespace.orValue('default')
  namespacesWithQueues: >-
    byField(objects('kueue.x-k8s.io', 'LocalQueue').map(queue, {'name': queue.?metadata.?namespace.orValue('default')}), 'name')
  # A queue that is written without a namespace may be applied to any.
  queuesOfAnyNamespace: >-
    byField(objects('kueue.x-k8s.io', 'LocalQueue').filter(queue, !has(queue.metadata.namespace)).map(queue, queue.metadata), 'name')
  queuesByName: byField(objects('kueue.x-k8s.io', 'LocalQueue').map(queue, queue.metadata), 'name')

functions:
  # a100 and h100, or team-a and team-b, differ in one character on purpose.
  areSiblings:
    params: [one, other]
    body: >-
      [one, other].map(name, name.findAll('[a-z0-9]+').filter(word, word.matches('^[a-z]{2,}$'))).distinct().size() == 1

rules:
  - id: unknown-queue
    description: A workload waits for ever in a LocalQueue that does not exist.
    severity: warning
    match: {part: QueueName}
    let:
      isClusterQueue: lookup('kueue.x-k8s.io', 'ClusterQueue', '', self).hasValue()
    when: >-
      isSubdomain(self) && (workloadNamespace in namespacesWithQueues || self in queuesByName
      || size(queuesByName) > 0 && isClusterQueue || wasRemoved('kueue.x-k8s.io', 'LocalQueue', workloadNamespace, self))
    assert: >-
      lookup('kueue.x-k8s.io', 'LocalQueue', workloadNamespace, self).hasValue()
      || self in (has(object.metadata.namespace) ? queuesOfAnyNamespace : queuesByName)
    message: >-
      the namespace ${workloadNamespace} has no LocalQueue
      "${self}" here${suggestion(self, [?nearestName('kueue.x-k8s.io', 'LocalQueue', workloadNamespace, self)])}
    help: >-
      ${self in queuesByName ? 'The one of that name is in another namespace.' : isClusterQueue ? 'That is a ClusterQueue.' : ''}
      Name a LocalQueue of the workload's namespace. If the cluster has this one, give it with --policy.

  # A set that holds some ClusterQueues or flavors is taken to hold all. Of the other kinds, only a near miss counts.
  - id: unknown-reference
    description: A queue admits nothing while an object that it names is missing.
    severity: warning
    let:
      name: self
      meant: "[?nearestName('kueue.x-k8s.io', kind, '', name)].filter(other, !areSiblings(name, other))"
      isExpected: >-
        kind in ['ClusterQueue', 'ResourceFlavor'] && size(objects('kueue.x-k8s.io', kind)) > 0
        || wasRemoved('kueue.x-k8s.io', kind, '', name)
    assert: lookup('kueue.x-k8s.io', kind, '', name).hasValue() || meant == [] && !isExpected
    message: there is no ${kind} "${name}" here${suggestion(name, meant)}
    help: Correct the name. If the cluster has this ${kind}, give it with --policy.
    cases:
      - {at: spec.clusterQueue, let: {kind: "'ClusterQueue'"}}
      - {match: {part: QuotaHolder}, at: resourceGroups.*.flavors.*.name, let: {kind: "'ResourceFlavor'"}}
      - match: {apiVersion: *both, kind: ClusterQueue}
        at: [spec.admissionChecks.*, spec.admissionChecksStrategy.admissionChecks.*.name]
        let: {kind: "'AdmissionCheck'"}
      - {match: {apiVersion: *both, kind: ResourceFlavor}, at: spec.topologyName, let: {kind: "'Topology'"}}
      - match: {part: QueueName}
        when: "path.startsWith('metadata') && 'kueue.x-k8s.io/priority-class' in parent"
        let: {kind: "'WorkloadPriorityClass'", name: "parent['kueue.x-k8s.io/priority-class']"}
        field: $.metadata.labels[kueue.x-k8s.io/priority-class]

  - id: namespace-not-selected
    description: A ClusterQueue admits workloads only from the namespaces that it selects, and by default from none.
    severity: warning
    at: spec.clusterQueue
    let:
      target: onlyOne('ClusterQueue', '', self).?spec
      selector: target.?namespaceSelector
      home: lookup('', 'Namespace', '', object.metadata.?namespace.orValue(''))
    cases:
      - when: target.hasValue()
        assert: selector.hasValue()
        message: the ClusterQueue ${self} has no namespaceSelector, so it admits nothing
        help: "Give it namespaceSelector: {} to admit from every namespace."
      - when: selector.hasValue() && home.hasValue() && isSoundSelector(selector.value())
        assert: >-
          matchesSelector(selector.value(),
            merge(home.?metadata.?labels.orValue({}), {'kubernetes.io/metadata.name': workloadNamespace}))
        message: the ClusterQueue ${self} does not select the Namespace ${workloadNamespace}, so it admits nothing from this queue
        help: Label the Namespace, or widen the namespaceSelector.
