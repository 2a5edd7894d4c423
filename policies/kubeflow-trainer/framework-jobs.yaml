# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubeflow-trainer
description: What the Training Operator asks of a PyTorchJob, TFJob, XGBoostJob, JAXJob or PaddleJob.
source: kubeflow/trainer v1.9.4, pkg/webhooks
match: {apiVersion: kubeflow.org/v1, kind: [PyTorchJob, TFJob, XGBoostJob, JAXJob, PaddleJob]}

rules:
  - id: job-name
    description: Services are named after the job, so its name is a DNS-1035 label.
    at: metadata.name
    assert: is1035Label(self)
    message: the name "${self}" is not a DNS-1035 label
    help: Use at most 63 lower-case letters, digits and dashes. Start with a letter, and end with a letter or digit.

  - id: job-role
    description: A job has the roles of its framework, and at most one pod that leads.
    match: {part: FrameworkRoles}
    at: "*"
    cases:
      - let:
          known: "object.kind == 'JAXJob' ? ['Worker'] : ['Master', 'Worker']"
        when: object.kind != 'TFJob'
        assert: key in known
        pointAt: key
        message: a ${object.kind} has no role "${key}"${suggestion(key, known)}
        help: Use ${known.join(' or ')}.
      - when: key == 'Master' && object.kind in ['PyTorchJob', 'XGBoostJob']
        assert: self.?replicas.orValue(0) == 1
        field: replicas
        message: "the Master must have replicas: 1"
        help: Set it, and put the other pods under Worker.
      - when: key == 'Worker' && object.kind == 'PyTorchJob'
        assert: self.?replicas.orValue(1) >= 1
        field: replicas
        message: a Worker needs at least 1 replica
        help: To run the Master alone, remove the Worker.
      - when: key == 'Master' && object.kind == 'TFJob'
        assert: "!('Chief' in root)"
        pointAt: key
        message: a TFJob cannot have both a Chief and a Master
        help: Keep the Chief.
      - match: {apiVersion: kubeflow.org/v1, kind: XGBoostJob}
        at: spec.xgbReplicaSpecs
        assert: "'Master' in self"
        message: an XGBoostJob needs a Master
        help: "Add one, with replicas: 1."

  - id: job-container
    description: The operator finds the container that trains by its name.
    match: {part: FrameworkRoles}
    at: "*"
    assert: trainer in byField(self.?template.?spec.?containers.orValue([]), 'name')
    field: template.spec.containers
    message: the ${key} has no container named "${trainer}"
    help: Give that name to the container that runs the training.

  - id: pytorch-elastic
    description: An elastic job scales its Workers, and says once how many processes each runs.
    match: {apiVersion: kubeflow.org/v1, kind: PyTorchJob}
    at: spec.elasticPolicy
    cases:
      - assert: "'Worker' in parent.pytorchReplicaSpecs"
        message: an elasticPolicy needs a Worker
        help: Add one to pytorchReplicaSpecs, or remove the policy.
      - assert: "!has(self.nProcPerNode) || !has(parent.nprocPerNode)"
        field: nProcPerNode
        message: elasticPolicy.nProcPerNode cannot be combined with spec.nprocPerNode
        help: Keep spec.nprocPerNode, which replaces it.

  - id: job-managed-by
    description: Only the Training Operator and MultiKueue can manage a job.
    match: &managed {apiVersion: kubeflow.org/v1, kind: [PyTorchJob, TFJob, XGBoostJob, PaddleJob]}
    at: spec.runPolicy.managedBy
    assert: self in ['kubeflow.org/training-operator', 'kueue.x-k8s.io/multikueue']
    message: '"${self}" is not a controller that the Training Operator knows'
    help: Use kubeflow.org/training-operator or kueue.x-k8s.io/multikueue, or remove the field.

  - id: job-immutable
    description: A job keeps its controller, and the gang scheduler's queue that it was created in.
    yieldsTo: crd
    operation: update
    help: Create the ${object.kind} under another name, or delete it first.
    cases:
      - at: spec.runPolicy.schedulingPolicy.queue
        assert: self == oldSelf
        message: the queue cannot change from "${oldSelf}" to "${self}"
      # Kueue's webhook sets it for MultiKueue, so a queued job may have had it unwritten.
      - match: *managed
        at: spec.runPolicy.managedBy
        optionalOldSelf: true
        when: oldSelf.hasValue() || !oldObject.metadata.?labels[?'kueue.x-k8s.io/queue-name'].hasValue()
        assert: oldSelf == optional.of(self)
        message: managedBy cannot be added or changed
