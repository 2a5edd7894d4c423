# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubeflow-trainer
description: A TrainJob, and how it meets its runtime where the set has that.
source: kubeflow/trainer v2.3.0, pkg/runtime/framework/plugins and manifests/base/crds
match: {apiVersion: trainer.kubeflow.org/v1alpha1, kind: TrainJob}

let:
  runtimeKind: object.?spec.?runtimeRef.?kind.orValue('')
  runtimeName: object.?spec.?runtimeRef.?name.orValue('')
  runtimeNamespace: "runtimeKind == 'TrainingRuntime' ? object.metadata.?namespace.orValue('') : ''"
  runtime: lookup('trainer.kubeflow.org', runtimeKind, runtimeNamespace, runtimeName).?spec
  runtimeJobs: byField(runtime.?template.?spec.?replicatedJobs.orValue([]), 'name')

functions:
  containersOfJob:
    params: [name]
    body: byField(containersOf(runtimeJobs[?name].?template.?spec.?template.?spec.orValue({})), 'name')

rules:
  - id: train-job-name
    description: A JobSet and its Service are named after the job, so its name is a DNS-1035 label.
    yieldsTo: crd
    at: metadata.name
    assert: is1035Label(self)
    message: the name "${self}" is not a DNS-1035 label
    help: Use at most 63 lower-case letters, digits and dashes. Start with a letter, and end with a letter or digit.

  - id: runtime-reference
    description: A TrainJob is refused unless its runtime exists.
    at: spec.runtimeRef
    cases:
      - assert: self.apiGroup == 'trainer.kubeflow.org' && self.kind in ['TrainingRuntime', 'ClusterTrainingRuntime']
        field: kind
        message: ${self.kind} of ${self.apiGroup} is not a kind of runtime
        help: Use TrainingRuntime or ClusterTrainingRuntime, of trainer.kubeflow.org.
      - severity: warning
        let:
          meant: "[?nearestName('trainer.kubeflow.org', runtimeKind, runtimeNamespace, runtimeName)]"
        assert: runtime.hasValue() || meant == []
        field: name
        message: there is no ${runtimeKind} "${runtimeName}" here${suggestion(runtimeName, meant)}
        help: Correct the name. If the cluster has this runtime, give it with --policy.

  - id: reserved-variable
    description: The controller sets the variables by which the nodes find each other.
    at: spec.trainer.env.*.name
    let:
      reserved: >-
        runtime.?mlPolicy.?torch.hasValue()
        ? ['PET_NNODES', 'PET_NPROC_PER_NODE', 'PET_NODE_RANK', 'PET_MASTER_ADDR', 'PET_MASTER_PORT']
        : runtime.?mlPolicy.?mpi.hasValue()
        ? ['orte_default_hostfile', 'plm_rsh_args', 'orte_keep_fqdn_hostnames', 'orte_set_default_slots'].map(name, 'OMPI_MCA_' + name)
        : []
    assert: "!(self in reserved)"
    message: ${self} is reserved in jobs of the runtime ${runtimeName}
    help: Remove it. Sizes are set by numNodes and numProcPerNode.

  - id: initializer-step
    description: A job can only download a dataset or a model if its runtime has a step for that.
    at: spec.initializer.dataset|model
    let:
      step: key + '-initializer'
    when: runtime.hasValue()
    assert: step in containersOfJob(step)
    pointAt: key
    message: the runtime ${runtimeName} has no replicated job ${step} with a container of that name
    help: Use a runtime that has one, or remove this initializer.

  - id: patch-target
    description: A patch changes replicated jobs and containers that the runtime has.
    at: spec.runtimePatches.*.trainingRuntimeSpec.template.spec.replicatedJobs.*
    let:
      job: self.?name.orValue('')
      patched: containersOf(self.?template.?spec.?template.?spec.orValue({}))
    field: name
    cases:
      - when: runtime.hasValue()
        assert: job in runtimeJobs
        message: the runtime ${runtimeName} has no replicated job "${job}"${suggestion(job, runtimeJobs)}
        help: Name one of its replicatedJobs.
      - when: job in runtimeJobs
        each: patched.map(container, container.?name.orValue(''))
        assert: item in containersOfJob(job)
        message: the replicated job ${job} has no container "${item}"${suggestion(item, containersOfJob(job))}
        help: A patch cannot add containers. Add it to the runtime.
      - each: patched.filter(container, container.?name.orValue('') in ['node', 'dataset-initializer', 'model-initializer'])
        assert: size(item.?env.orValue([])) == 0
        message: a patch cannot set variables in the container ${item.name}
        help: Put them in spec.trainer.env, or in the env of the initializer.

  - id: train-job-immutable
    description: What a TrainJob runs is fixed at creation.
    yieldsTo: crd
    operation: update
    at: spec.runtimeRef|managedBy|trainer|initializer|activeDeadlineSeconds
    # Before 2.2 the CRD let the trainer and the initializer change.
    when: key in ['runtimeRef', 'managedBy'] || inRange(versions[?'kubeflow-trainer'].orValue('2.3.0'), '>=2.2.0-0')
    assert: same(self, oldSelf)
    message: ${path} of a TrainJob cannot change
    help: Create the TrainJob under another name, or delete it first.
