# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: volcano
description: Volcano's queues, and whether a job fits the one that it names.
source: volcano-sh/volcano v1.15.1, pkg/webhooks/admission/{queues,jobs}/validate and pkg/scheduler/plugins/proportion
match: {part: VolcanoJobSpec}

let:
  queues: objects('scheduling.volcano.sh', 'Queue')
  queueNames: queues.map(queue, queue.?metadata.?name.orValue(''))

functions:
  demandOf:
    params: [task, resource]
    body: >-
      ([0.0] + task.?template.?spec.?containers.orValue([]).map(container,
        unitsOf(container.?resources.?requests[?resource].or(container.?resources.?limits[?resource]).orValue(0)))).sum()
  # The least that the gang needs. Where the job sets its size, that may be made up of its smallest pods.
  gangDemandOf:
    params: [job, resource]
    body: >-
      cel.bind(all, job.?tasks.orValue([]),
        job.?minAvailable.orValue(0) > 0 && job.minAvailable < ([0] + all.map(task, task.?replicas.orValue(0))).sum()
        ? double(job.minAvailable) * all.map(task, demandOf(task, resource)).min()
        : ([0.0] + all.map(task, demandOf(task, resource) * double(
            task.?minAvailable.orValue(has(task.partitionPolicy) ? 0 : task.?replicas.orValue(0))))).sum())

rules:
  - id: queue
    description: Jobs go into a queue that exists, at a leaf of the tree of queues.
    at: queue
    cases:
      - operation: create
        assert: >-
          self != 'root'
          && !deployedWith('scheduling.volcano.sh', 'Queue').exists(queue, queue.?spec.?parent.orValue('') == self)
        message: a job cannot be submitted to the queue ${self}, which has children
        help: Name a queue that has none.
      - severity: warning
        when: size(queues) > 0 || wasRemoved('scheduling.volcano.sh', 'Queue', '', self)
        assert: self in ['default', 'root'] || self in queueNames
        message: there is no Queue "${self}" here${suggestion(self, queueNames)}
        help: Volcano refuses a job whose queue does not exist. If the cluster has this one, give it with --policy.

  # A warning, as only some of the scheduler's plugins enforce it.
  - id: exceeds-capability
    description: A gang that needs more than its queue's capability waits for ever.
    severity: warning
    at: queue
    let:
      capability: lookup('scheduling.volcano.sh', 'Queue', '', self).?spec.?capability.orValue({})
    when: queueNames.exists_one(name, name == self)
    each: capability.filter(resource, unitsOf(capability[resource]) > 0.0)
    assert: gangDemandOf(root, item) <= unitsOf(capability[item]) * 1.000001
    message: the pods that must start together need more ${item} than the capability of the queue ${self}, which is ${capability[item]}
    help: Ask for less, lower minAvailable, or raise the capability.

  - id: queue-amounts
    description: A queue is guaranteed no more than it deserves, and deserves no more than its capability.
    match: {apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue}
    requires: {volcano: ">=1.13.0"}
    let:
      most: object.spec[?bound][?key]
    assert: "!most.hasValue() || unitsOf(self) <= unitsOf(most.value())"
    message: ${path} is ${self}, which is above the ${most.value()} of ${bound}
    help: Lower it, or raise ${bound}.
    cases:
      - {at: spec.deserved.*, let: {bound: "'capability'"}}
      - {at: spec.guarantee.resource.*, let: {bound: "'deserved'"}}
      # Earlier releases took a guarantee by itself.
      - at: spec.guarantee.resource.*
        requires: {volcano: ">=1.15.0"}
        when: "'volcano' in versions"
        let: {bound: "'deserved'"}
        assert: most.hasValue()
        message: ${key} is guaranteed, but not listed in deserved
        help: Add it there, with at least ${self}.
