# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubernetes
description: Annotations that the API server reads on pods and their templates.
source: kubernetes/kubernetes, pkg/apis/core/validation/validation.go
match: {part: PodTemplate}
whereIncomplete: warn

functions:
  # A profile field, spelt as its annotation.
  profileAnnotation:
    params: [profile]
    body: >-
      profile.type == 'Localhost' ? 'localhost/' + profile.?localhostProfile.orValue('')
      : profile.type == 'Unconfined' ? 'unconfined' : 'runtime/default'
  containersNamed:
    params: [template, name]
    body: containersOf(template.?spec.orValue({})).filter(c, c.?name.orValue('') == name)

rules:
  - id: pod-deletion-cost
    description: The deletion cost of a pod is a plainly written 32-bit integer.
    at: metadata.annotations[controller.kubernetes.io/pod-deletion-cost]
    assert: >-
      self.matches('^(0|-[0-9]+|[1-9][0-9]*)$')
      && double(self) >= -2147483648.0 && double(self) <= 2147483647.0
    message: the deletion cost "${self}" is not a 32-bit integer
    help: Write a whole number in quotes, without a plus sign or leading zeros.

  - id: mirror-pod
    description: A mirror pod belongs to a node.
    at: metadata.annotations[kubernetes.io/config.mirror]
    whereIncomplete: skip
    assert: root.?spec.?nodeName.hasValue()
    pointAt: key
    message: a pod with this annotation needs a nodeName
    help: Remove the annotation. The kubelet sets it on the mirrors of its static pods.

  - id: tolerations-annotation
    description: The old annotation for tolerations holds a JSON list.
    at: metadata.annotations[scheduler.alpha.kubernetes.io/tolerations]
    assert: self in ['', 'null'] || isJson(self) && self.trim().startsWith('[')
    message: this annotation must hold a JSON list of tolerations
    help: Remove it, and use the tolerations of the pod's spec.

  - id: seccomp-annotation
    description: A seccomp annotation names a profile, and agrees with the field that replaced it.
    at: metadata.annotations.*
    when: >-
      key == 'seccomp.security.alpha.kubernetes.io/pod'
      || key.startsWith('container.seccomp.security.alpha.kubernetes.io/')
    let:
      isProfile: >-
        self in ['runtime/default', 'docker/default', 'unconfined']
        || self.startsWith('localhost/') && staysInside(self.substring(10))
      holders: "key.startsWith('container.') ? containersNamed(root, key.split('/')[1]) : [root.?spec.orValue({})]"
      fields: holders.map(h, h.?securityContext.?seccompProfile).unwrapOpt()
      meaning: "self == 'docker/default' ? 'runtime/default' : self"
    assert: isProfile && fields.all(profile, profileAnnotation(profile) == meaning)
    message: >-
      "${self}" ${isProfile ? 'differs from the seccompProfile field' : 'is not a seccomp profile'}
    help: Remove the annotation, which has no effect, and set securityContext.seccompProfile.

  - id: apparmor-annotation
    description: An AppArmor annotation names a container and a profile, and agrees with the field.
    at: metadata.annotations.*
    when: key.startsWith('container.apparmor.security.beta.kubernetes.io/')
    let:
      name: key.split('/')[1]
      containers: containersNamed(root, name)
      isProfile: self in ['', 'runtime/default', 'unconfined'] || self.startsWith('localhost/')
      # A Pod's container without the field gets it from the annotation.
      inherited: >-
        object.kind == 'Pod' && self != '' ? optional.none()
        : root.spec.?securityContext.?appArmorProfile
      fields: containers.map(c, c.?securityContext.?appArmorProfile.or(inherited)).unwrapOpt()
    assert: >-
      (size(containers) > 0 || incomplete) && isProfile
      && fields.all(profile, profileAnnotation(profile) == self)
    message: >-
      ${!isProfile ? '"' + self + '" is not an AppArmor profile'
      : size(containers) == 0 ? 'the pod has no container named "' + name + '"'
      : '"' + self + '" differs from the appArmorProfile field'}
    help: Remove the annotation, and set securityContext.appArmorProfile of the container.
