# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kueue
description: The workloads that Kueue queues, the pods that each asks for at once, and the labels that it reads.
source: kubernetes-sigs/kueue v0.19.2, pkg/controller/jobs and pkg/controller/jobframework/validation.go
match: {part: QueueName}

functions:
  podSet:
    params: [count, template]
    body: "{'count': count, 'pod': template.?spec.orValue({})}"
  podsAtOnce:
    params: [job]
    body: math.least(job.?parallelism.orValue(1), job.?completions.orValue(2147483647))
  # With this annotation Kueue may admit a Job with fewer pods.
  jobPodSet:
    params: [job]
    body: >-
      cel.bind(least, job.?metadata.?annotations[?'kueue.x-k8s.io/job-min-parallelism'].orValue(''),
        podSet(least.matches('^[0-9]{1,9}$') ? int(least) : podsAtOnce(job.?spec.orValue({})), job.?spec.?template.orValue({})))
  rolePodSets:
    params: [roles]
    body: roles.transformList(name, role, podSet(role.?replicas.orValue(1), role.?template.orValue({})))
  rayPodSets:
    params: [cluster]
    body: >-
      [podSet(1, cluster.?headGroupSpec.?template.orValue({}))]
      + cluster.?workerGroupSpecs.orValue([]).filter(group, !group.?suspend.orValue(false))
        .map(group, podSet(group.?replicas.orValue(0) * group.?numOfHosts.orValue(1), group.template))
  runtimeOf:
    params: [job]
    body: >-
      cel.bind(kind, job.?spec.?runtimeRef.?kind.orValue('ClusterTrainingRuntime'),
      cel.bind(name, job.?spec.?runtimeRef.?name.orValue(''),
        objects('trainer.kubeflow.org', kind).exists_one(runtime, runtime.?metadata.?name.orValue('') == name)
        ? lookup('trainer.kubeflow.org', kind, kind == 'TrainingRuntime' ? job.metadata.?namespace.orValue('') : '', name)
          .?spec.orValue({}) : {}))
  # With MPI the launcher may be one of the nodes, in a pod set of its own.
  trainerPodSets:
    params: [trainer, runtime]
    body: >-
      cel.bind(nodes, trainer.?numNodes.or(runtime.?mlPolicy.?numNodes).orValue(1),
      cel.bind(pod, byField(runtime.?template.?spec.?replicatedJobs.orValue([]), 'name').?node.?template.?spec.?template.?spec,
        [podSet(runtime.?mlPolicy.?mpi.?runLauncherAsNode.orValue(false) ? math.greatest(nodes - 1, 1) : nodes,
          {'spec': {'containers': [{'resources': trainer.?resourcesPerNode
            .or(byField(pod.?containers.orValue([]), 'name').?node.?resources).orValue({})}]}})]))

parts:
  # The label that puts a workload into a LocalQueue. `podSets` lists what is admitted as one: a `count` and a `pod` spec each.
  QueueName:
    - apiVersion: batch/v1
      kind: Job
      at: &label metadata.labels[kueue.x-k8s.io/queue-name]
      let: {podSets: "[jobPodSet(object)]"}
    - apiVersion: batch/v1
      kind: CronJob
      at: spec.jobTemplate.metadata.labels[kueue.x-k8s.io/queue-name]
      let: {podSets: "[jobPodSet(object.spec.jobTemplate)]"}
    - {apiVersion: v1, kind: Pod, at: *label, let: {podSets: "[podSet(1, object)]"}}
    - apiVersion: apps/v1
      kind: Deployment
      at: *label
      let: &onePod {podSets: "[podSet(math.least(1, object.spec.?replicas.orValue(1)), object.spec.template)]"}
    - apiVersion: apps/v1
      kind: Deployment
      at: spec.template.metadata.labels[kueue.x-k8s.io/queue-name]
      when: "!object.metadata.?labels[?'kueue.x-k8s.io/queue-name'].hasValue()"
      let: *onePod
    - apiVersion: apps/v1
      kind: StatefulSet
      at: *label
      let: {podSets: "[podSet(object.spec.?replicas.orValue(1), object.spec.template)]"}
    - apiVersion: jobset.x-k8s.io/v1alpha2
      kind: JobSet
      at: *label
      let:
        podSets: >-
          object.?spec.?replicatedJobs.orValue([]).map(job,
            podSet(job.replicas * podsAtOnce(job.template.?spec.orValue({})), job.template.?spec.?template.orValue({})))
    # Each group is admitted by itself.
    - apiVersion: leaderworkerset.x-k8s.io/v1
      kind: LeaderWorkerSet
      at: *label
      let:
        podSets: >-
          [?object.?spec.?leaderWorkerTemplate].map(group, has(group.leaderTemplate)
            ? [podSet(1, group.leaderTemplate), podSet(group.size - 1, group.workerTemplate)]
            : [podSet(group.size, group.workerTemplate)]).flatten()
    - {apiVersion: kubeflow.org/v1, kind: PyTorchJob, at: *label, let: {podSets: "rolePodSets(object.?spec.?pytorchReplicaSpecs.orValue({}))"}}
    - {apiVersion: kubeflow.org/v1, kind: TFJob, at: *label, let: {podSets: "rolePodSets(object.?spec.?tfReplicaSpecs.orValue({}))"}}
    - {apiVersion: kubeflow.org/v1, kind: XGBoostJob, at: *label, let: {podSets: "rolePodSets(object.?spec.?xgbReplicaSpecs.orValue({}))"}}
    - {apiVersion: kubeflow.org/v1, kind: JAXJob, at: *label, let: {podSets: "rolePodSets(object.?spec.?jaxReplicaSpecs.orValue({}))"}}
    - {apiVersion: kubeflow.org/v1, kind: PaddleJob, at: *label, let: {podSets: "rolePodSets(object.?spec.?paddleReplicaSpecs.orValue({}))"}}
    - {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, at: *label, let: {podSets: "rolePodSets(object.?spec.?mpiReplicaSpecs.orValue({}))"}}
    # Only the nodes that train, as the job and its runtime size them.
    - apiVersion: trainer.kubeflow.org/v1alpha1
      kind: TrainJob
      at: *label
      let:
        podSets: trainerPodSets(object.?spec.?trainer.orValue({}), runtimeOf(object))
    - {apiVersion: ray.io/v1, kind: RayCluster, at: *label, let: {podSets: "rayPodSets(object.?spec.orValue({}))"}}
    - {apiVersion: ray.io/v1, kind: RayJob, at: *label, let: {podSets: "rayPodSets(object.?spec.?rayClusterSpec.orValue({}))"}}
    - {apiVersion: ray.io/v1, kind: RayService, at: *label, let: {podSets: "rayPodSets(object.?spec.?rayClusterConfig.orValue({}))"}}

rules:
  - id: queue-label
    description: The label names a LocalQueue, whose names are stricter than a label's values.
    assert: isSubdomain(self) || !isLabelValue(self)
    message: '"${self}" cannot be the name of a LocalQueue'
    help: Use lower-case letters, digits, "-" and ".", or remove the label.

  - id: time-limit-label
    description: A workload's time limit is a number of seconds.
    each: "[?parent[?'kueue.x-k8s.io/max-exec-time-seconds']]"
    when: path.startsWith('metadata')
    assert: item.matches('^[+]?0*[1-9][0-9]*$')
    field: $.metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]
    message: max-exec-time-seconds is "${item}", which is not a number above 0
    help: Give whole seconds without a unit, in quotes.

  - id: min-parallelism
    description: A Job that can start with fewer pods names a number below its own.
    source: kubernetes-sigs/kueue v0.19.2, pkg/controller/jobs/job/job_webhook.go
    match: {apiVersion: batch/v1, kind: Job}
    operation: create
    at: metadata.annotations[kueue.x-k8s.io/job-min-parallelism]
    let:
      pods: podsAtOnce(object.spec)
    assert: self.matches('^[+]?[0-9]{1,9}$') && int(self) > 0 && int(self) < pods
    message: job-min-parallelism is "${self}", but must be above 0 and below the Job's ${pods} pods
    help: Lower it, or remove it to wait for all pods.

  # Whether a workload runs shows only in a cluster's copy of it.
  - id: queue-changed
    description: A workload cannot move to another queue once it runs.
    severity: warning
    match: {kind: [Job, JobSet, PyTorchJob, TFJob, XGBoostJob, JAXJob, PaddleJob, MPIJob, TrainJob, RayCluster, RayJob], part: QueueName}
    operation: update
    when: "!dyn(object).?spec.?suspend.orValue(false) && !dyn(object).?spec.?runPolicy.?suspend.orValue(false)"
    assert: self == oldSelf
    message: the queue changes from ${oldSelf} to ${self}, which Kueue refuses unless the ${object.kind} is still waiting
    help: Suspend it in the same change, or create it under another name.
