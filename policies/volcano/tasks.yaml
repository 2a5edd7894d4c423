# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: volcano
description: Volcano's kinds, the tasks of a job and their pods.
source: volcano-sh/volcano v1.15.1, pkg/webhooks/admission/jobs
component: volcano
uses: [kubernetes]
match: {part: VolcanoJobSpec}

kinds:
  - {apiVersion: &batch batch.volcano.sh/v1alpha1, kind: Job, rewritten: true, exhaustiveFor: {volcano: ">=1.13.0 <=1.15.1"}, schema: "builtin:volcano/job.yaml#/$defs/Job"}
  - {apiVersion: *batch, kind: CronJob, exhaustiveFor: {volcano: ">=1.13.0 <=1.15.1"}, schema: "builtin:volcano/job.yaml#/$defs/CronJob"}
  - {apiVersion: flow.volcano.sh/v1alpha1, kind: JobTemplate, schema: "builtin:volcano/job.yaml#/$defs/JobTemplate"}
  - {apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, scope: Cluster, exhaustiveFor: {volcano: ">=1.13.0 <=1.15.1"}, schema: "builtin:volcano/queue.yaml#/$defs/Queue"}
  - {apiVersion: scheduling.volcano.sh/v1beta1, kind: PodGroup, exhaustiveFor: {volcano: ">=1.13.0 <=1.15.1"}, schema: "builtin:volcano/queue.yaml#/$defs/PodGroup"}

parts:
  VolcanoJobSpec:
    - {apiVersion: *batch, kind: Job, at: spec, let: &tasks {tasks: "byField(named(self.?tasks.orValue([])), 'name')"}}
    - {apiVersion: *batch, kind: CronJob, at: spec.jobTemplate.spec, let: *tasks}

  # The webhook validates each as the API server would, before anything is added. But a JobFlow may patch a JobTemplate.
  PodTemplate:
    - {part: VolcanoJobSpec, at: tasks.*.template}
    - {apiVersion: flow.volcano.sh/v1alpha1, kind: JobTemplate, at: spec.tasks.*.template, incomplete: true}

defaults:
  - at: tasks.*
    values: {replicas: 0, maxRetry: 3}

functions:
  # The webhook names a task that has no name after its index.
  named:
    params: [written]
    body: "written.transformList(index, task, merge({'name': 'default' + string(index)}, task))"
  awaitedBy:
    params: [names, tasks]
    body: (names + names.map(name, tasks[?name].?dependsOn.?name.orValue([])).flatten()).distinct()

rules:
  - id: task-name
    description: Each task has a name of its own, which its pods are named after.
    at: tasks.*.name
    cases:
      - unique: self
        message: the name ${self} is already used at ${first}
        help: Rename one of the tasks.
      - when: object.kind == 'Job'
        let:
          pod: "[object.metadata.?name.orValue(''), self, string(key)].join('-')"
        assert: size(pod) <= 63
        message: a pod would be named "${pod}", which has more than 63 characters
        help: Shorten the name of the job or of the task by ${size(pod) - 63}.

  - id: min-available
    description: A gang cannot need more pods than there are.
    assert: self <= pods
    message: minAvailable is ${self}, but there are only ${pods} pods
    help: Lower it, or raise replicas. A task without replicas has none.
    cases:
      - {at: minAvailable, let: {pods: "([0] + parent.tasks.map(task, task.?replicas.orValue(0))).sum()"}}
      - {at: tasks.*.minAvailable, let: {pods: "parent.?replicas.orValue(0)"}}

  - id: depends-on
    description: A task waits for other tasks of its job, and not in a circle.
    at: tasks.*.dependsOn.name.*
    help: Name another task, which does not wait for this one.
    cases:
      - assert: self in tasks
        message: there is no task "${self}"${suggestion(self, tasks)}
      - at: tasks.*
        when: has(self.dependsOn) && has(self.name)
        assert: "!(self.name in awaitedBy(awaitedBy(awaitedBy(awaitedBy(self.dependsOn.?name.orValue([]), tasks), tasks), tasks), tasks))"
        field: dependsOn
        message: the task ${self.name} waits for itself, through dependsOn

  - id: partitions
    description: Partitions divide all of a task's pods.
    at: tasks.*.partitionPolicy
    cases:
      - assert: parent.?replicas.orValue(0) == self.totalPartitions * self.partitionSize
        message: ${self.totalPartitions} partitions of ${self.partitionSize} are not the task's ${parent.?replicas.orValue(0)} replicas
        help: Make replicas their product.
      - when: self.minPartitions > 0 && has(parent.minAvailable)
        assert: parent.minAvailable == self.minPartitions * self.partitionSize
        field: minPartitions
        message: ${self.minPartitions} partitions of ${self.partitionSize} are not the task's minAvailable of ${parent.minAvailable}
        help: Remove minAvailable, which follows from them.

  - id: network-tier
    description: The highest tier is given by number or by name.
    at: [networkTopology, tasks.*.partitionPolicy.networkTopology]
    assert: "!has(self.highestTierAllowed) || self.?highestTierName.orValue('') == ''"
    field: highestTierName
    message: highestTierName cannot be combined with highestTierAllowed
    help: Keep one of them.

  - id: numa-cpus
    description: A topology policy pins CPUs, so each container asks for whole ones.
    at: tasks.*.topologyPolicy
    when: self != 'none'
    each: containersOf(parent.?template.?spec.orValue({}))
    let:
      cpus: unitsOf(item.?resources.?requests.?cpu.or(item.?resources.?limits.?cpu).orValue(0))
    assert: cpus >= 1.0 && cpus == math.round(cpus)
    message: the topologyPolicy ${self} needs the container ${item.name} to ask for a whole number of CPUs
    help: Set its cpu request to 1 or more, without a fraction.

  - id: immutable
    description: Only the size and the priority class of a job can change.
    match: {apiVersion: *batch, kind: Job}
    operation: update
    each: changedFields(self, oldSelf).filter(name, !(name in free))
    assert: "false"
    field: ${item}
    message: ${path} of a Volcano Job cannot change
    help: Create the Job under another name, or delete it first.
    cases:
      - at: spec
        let:
          # The webhook and the controller fill in the last three, so a cluster's copy differs from the manifest there.
          free: >-
            ['minAvailable', 'priorityClassName']
            + (named(self.tasks).map(t, t.name) == named(oldSelf.tasks).map(t, t.name) ? ['tasks'] : [])
            + (has(self.schedulerName) && has(oldSelf.schedulerName) ? [] : ['schedulerName'])
            + (has(oldObject.status) ? ['plugins', 'volumes'] : [])
      - at: spec.tasks.*
        let: {free: "['replicas', 'minAvailable']"}
