# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kuberay
description: What a pod template in a Ray object needs, beyond what the kubernetes pack asks of any template.
source: ray-project/kuberay v1.7.0, ray-operator/config/crd/bases
match: {apiVersion: ray.io/*, part: Container}

rules:
  - id: container-image
    description: The operator has no default image for the containers of a template.
    source: ray-project/kuberay v1.7.0, ray-operator/controllers/ray/common/pod.go
    assert: self.?image.orValue('') != ''
    field: image
    message: the container has no image, so its pod cannot be created
    help: Set image. It is not derived from rayVersion.

  - id: mount-volume
    description: A mount names a volume of the template, or one of the few that the operator adds.
    source: ray-project/kuberay v1.7.0, ray-operator/controllers/ray/common/pod.go
    match: {apiVersion: ray.io/*, part: PodSpec}
    at: containers|initContainers.*.volumeMounts|volumeDevices.*.name
    let:
      volumes: byField(root.?volumes.orValue([]), 'name')
    assert: self in volumes || self in ['shared-mem', 'ray-logs', 'ray-tls', 'ray-token', 'gcs-storage']
    message: the template has no volume named "${self}", so its pod cannot be created
    help: >-
      ${nearest(self, volumes).optMap(name, 'Did you mean "' + name + '"?').orValue('Add it to the volumes of this template.')}
