# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubeflow-trainer
description: What the MPI Operator asks of an MPIJob. It has no webhook, so a faulty job is stored and never starts.
source: kubeflow/mpi-operator v0.8.0, pkg/apis/kubeflow/validation/validation.go
match: {apiVersion: kubeflow.org/v2beta1, kind: MPIJob}

rules:
  - id: mpi-name
    description: The host name of each worker is a DNS-1035 label.
    at: metadata.name
    let:
      lastHost: self + '-worker-' + string(math.greatest(object.?spec.?mpiReplicaSpecs.?Worker.?replicas.orValue(1), 1) - 1)
    assert: is1035Label(lastHost)
    message: the last worker would be named "${lastHost}", which is not a DNS-1035 label
    help: Start with a letter, use no dots, and keep that name to 63 characters.

  - id: mpi-role
    description: An MPIJob has one Launcher, and may have Workers.
    at: spec.mpiReplicaSpecs.Launcher|Worker
    cases:
      - at: spec.mpiReplicaSpecs
        assert: "'Launcher' in self"
        message: an MPIJob needs a Launcher
        help: Add one, with a capital L.
      - at: spec.mpiReplicaSpecs.*
        severity: warning
        assert: key in ['Launcher', 'Worker'] || !('Launcher' in parent)
        pointAt: key
        message: the operator ignores the role "${key}"${suggestion(key, ['Worker'])}
        help: Use Launcher or Worker.
      - assert: "key == 'Launcher' ? self.?replicas.orValue(1) == 1 : self.?replicas.orValue(0) >= 1"
        field: replicas
        message: "the ${key} must have ${key == 'Launcher' ? 'exactly' : 'at least'} 1 replica"
        help: Set replicas. To run the Launcher alone, remove the Worker.
      - assert: self.?restartPolicy.orValue('') in ['', 'Never', 'OnFailure']
        field: restartPolicy
        message: the restartPolicy of a role cannot be "${self.restartPolicy}"
        help: Use Never or OnFailure.
      - assert: size(self.?template.?spec.?containers.orValue([])) > 0
        field: template.spec.containers
        message: the ${key} has no container
        help: Add one.

  - id: mpi-run-policy
    description: The settings of an MPIJob have values that the operator knows.
    cases:
      - at: [spec.slotsPerWorker, spec.runPolicy.ttlSecondsAfterFinished|activeDeadlineSeconds|backoffLimit]
        assert: self >= 0
        message: ${path} is ${self}, but cannot be negative
        help: Use 0 or more.
      - at: spec.runPolicy.cleanPodPolicy
        assert: self in ['None', 'Running', 'All']
        message: '"${self}" is not a cleanPodPolicy'
        help: Use None, Running or All.
      - at: spec.runPolicy.managedBy
        assert: self in ['kubeflow.org/mpi-operator', 'kueue.x-k8s.io/multikueue']
        message: '"${self}" is not a controller that the MPI Operator knows'
        help: Use kubeflow.org/mpi-operator or kueue.x-k8s.io/multikueue, or remove the field.
