# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubeflow-trainer
description: What the Training Operator asks of a PyTorchJob.
source: kubeflow/trainer v1.9.4, pkg/webhooks/pytorch/pytorchjob_webhook.go
match: {apiVersion: kubeflow.org/v1, kind: PyTorchJob}

rules:
  - id: pytorch-name
    description: Services are named after the job, so its name is a DNS-1035 label.
    at: metadata.name
    assert: is1035Label(self)
    message: the name "${self}" is not a DNS-1035 label
    help: Use at most 63 lower-case letters, digits and dashes. Start with a letter, and end with a letter or digit.

  - id: pytorch-role
    description: A PyTorchJob has one Master, Workers, or both.
    at: spec.pytorchReplicaSpecs.*
    cases:
      - assert: key in ['Master', 'Worker']
        pointAt: key
        message: a PyTorchJob has no role "${key}"${suggestion(key, ['Master', 'Worker'])}
        help: Use Master or Worker.
      - when: key == 'Master'
        assert: self.?replicas.orValue(0) == 1
        field: replicas
        message: "the Master must have replicas: 1"
        help: Set it, and put the other pods under Worker.
      - when: key == 'Worker'
        assert: self.?replicas.orValue(1) >= 1
        field: replicas
        message: a Worker needs at least 1 replica
        help: To run the Master alone, remove the Worker.

  - id: pytorch-container
    description: The operator finds the container that trains by its name.
    at: spec.pytorchReplicaSpecs.*
    assert: "'pytorch' in byField(self.?template.?spec.?containers.orValue([]), 'name')"
    field: template.spec.containers
    message: the ${key} has no container named "pytorch"
    help: Give that name to the container that runs the training.

  - id: pytorch-elastic
    description: An elastic job scales its Workers, and says once how many processes each runs.
    at: spec.elasticPolicy
    cases:
      - assert: "'Worker' in parent.pytorchReplicaSpecs"
        message: an elasticPolicy needs a Worker
        help: Add one to pytorchReplicaSpecs, or remove the policy.
      - assert: "!has(self.nProcPerNode) || !has(parent.nprocPerNode)"
        field: nProcPerNode
        message: elasticPolicy.nProcPerNode cannot be combined with spec.nprocPerNode
        help: Keep spec.nprocPerNode, which replaces it.

  - id: pytorch-managed-by
    description: Only the Training Operator and MultiKueue can manage a PyTorchJob.
    at: spec.runPolicy.managedBy
    assert: self in ['kubeflow.org/training-operator', 'kueue.x-k8s.io/multikueue']
    message: '"${self}" is not a controller that the Training Operator knows'
    help: Use kubeflow.org/training-operator or kueue.x-k8s.io/multikueue, or remove the field.

  - id: pytorch-queue-immutable
    description: A job stays in the gang scheduler's queue that it was created in.
    yieldsTo: crd
    operation: update
    at: spec.runPolicy.schedulingPolicy.queue
    assert: self == oldSelf
    message: the queue cannot change from "${oldSelf}" to "${self}"
    help: Create the PyTorchJob under another name, or delete it first.
