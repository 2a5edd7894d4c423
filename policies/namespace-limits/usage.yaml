# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: namespace-limits
description: What an object counts for under a ResourceQuota.
source: kubernetes/kubernetes, pkg/quota/v1/evaluator/core

let:
  # The names under which a quota counts the objects of a kind. Pods and claims are counted with their resources.
  countNames: >-
    {
      'ConfigMap': ['configmaps', 'count/configmaps'], 'Secret': ['secrets', 'count/secrets'],
      'Service': ['services', 'count/services'], 'ServiceAccount': ['count/serviceaccounts'],
      'ReplicationController': ['replicationcontrollers', 'count/replicationcontrollers'],
      'Deployment': ['count/deployments.apps'], 'StatefulSet': ['count/statefulsets.apps'],
      'DaemonSet': ['count/daemonsets.apps'], 'ReplicaSet': ['count/replicasets.apps'],
      'Job': ['count/jobs.batch'], 'CronJob': ['count/cronjobs.batch'], 'Ingress': ['count/ingresses.networking.k8s.io']
    }
  defaultPriorityClass: >-
    objects('scheduling.k8s.io', 'PriorityClass').map(class, class.?globalDefault.orValue(false), nameOf(class))[?0].orValue('')

functions:
  hardOf:
    params: [quota]
    body: amountsIn(quota.?spec.?hard)
  scopesOf:
    params: [quota]
    body: >-
      quota.?spec.?scopes.orValue([]).map(name, {'scopeName': name, 'operator': 'Exists'})
      + quota.?spec.?scopeSelector.?matchExpressions.orValue([])
  isUnscoped:
    params: [quota]
    body: size(scopesOf(quota)) == 0
  coversPod:
    params: [quota, pod, sums]
    body: >-
      scopesOf(quota).all(scope,
        scope.scopeName in ['Terminating', 'NotTerminating']
        ? has(pod.activeDeadlineSeconds) == (scope.scopeName == 'Terminating')
        : scope.scopeName in ['BestEffort', 'NotBestEffort']
        ? isBestEffort(sums) == (scope.scopeName == 'BestEffort')
        : scope.scopeName == 'PriorityClass' ? takesClass(scope, pod.?priorityClassName.orValue(defaultPriorityClass))
        : scope.scopeName == 'CrossNamespacePodAffinity' && looksAcrossNamespaces(pod))
  isBestEffort:
    params: [sums]
    body: sums.all(side, numbers, numbers.?cpu.orValue(0.0) == 0.0 && numbers.?memory.orValue(0.0) == 0.0)
  takesClass:
    params: [scope, class]
    body: >-
      scope.operator in ['In', 'NotIn'] ? (class in scope.?values.orValue([])) == (scope.operator == 'In')
      : (class != '') == (scope.operator == 'Exists')
  looksAcrossNamespaces:
    params: [pod]
    body: >-
      [?pod.?affinity.?podAffinity, ?pod.?affinity.?podAntiAffinity].exists(affinity,
        (affinity.?requiredDuringSchedulingIgnoredDuringExecution.orValue([])
          + affinity.?preferredDuringSchedulingIgnoredDuringExecution.orValue([]).map(each, each.?podAffinityTerm.orValue({}))
        ).exists(term, has(term.namespaces) || has(term.namespaceSelector)))

  # A quota counts the overhead of a pod's RuntimeClass. Of an extended resource it knows only requests.NAME.
  podUsage:
    params: [pod, sums, name]
    body: >-
      name in ['pods', 'count/pods'] ? 1.0
      : name in ['limits.cpu', 'limits.memory', 'limits.ephemeral-storage']
      ? sums.limits[?name.substring(7)].optMap(units, units + overheadOf(pod, name.substring(7))).orValue(0.0)
      : name.startsWith('requests.') ? sums.requests[?name.substring(9)].orValue(0.0) + overheadOf(pod, name.substring(9))
      : name.contains('/') ? 0.0
      : sums.requests[?name].orValue(0.0) + overheadOf(pod, name)
  overheadOf:
    params: [pod, name]
    body: >-
      !has(pod.runtimeClassName) ? 0.0
      : unitsOf(lookup('node.k8s.io', 'RuntimeClass', '', pod.runtimeClassName).?overhead.?podFixed[?name].orValue(0))
  claimUsage:
    params: [claim, name]
    body: >-
      cel.bind(plain, name.replace(claim.?storageClassName.orValue('/') + '.storageclass.storage.k8s.io/', ''),
        plain != name && !(plain in ['requests.storage', 'persistentvolumeclaims']) ? 0.0
        : plain == 'requests.storage' ? unitsOf(claim.?resources.?requests.?storage.orValue(0))
        : plain in ['persistentvolumeclaims', 'count/persistentvolumeclaims'] ? 1.0 : 0.0)
  objectUsage:
    params: [member, name]
    body: >-
      name in countNames[?member.kind].orValue([]) ? 1.0
      : member.kind != 'Service' ? 0.0
      : serviceUsage(dyn(member).?spec.orValue({}), name)
  serviceUsage:
    params: [service, name]
    body: >-
      name == 'services.loadbalancers' && service.?type.orValue('') == 'LoadBalancer' ? 1.0
      : name == 'services.nodeports' && service.?type.orValue('') in ['NodePort', 'LoadBalancer']
      ? double(size(service.?ports.orValue([]).filter(port,
        has(port.nodePort) || service.?allocateLoadBalancerNodePorts.orValue(true))))
      : 0.0

  # Each amount that these quotas limit.
  allowancesOf:
    params: [quotas]
    body: >-
      quotas.map(quota, hardOf(quota).transformList(name, amount,
        {'quota': nameOf(quota), 'name': name, 'amount': amount, 'most': unitsOf(amount)})).flatten()
