# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: pod-security
description: What the restricted level of Pod Security demands beyond the baseline.
source: kubernetes/pod-security-admission, policy/check_*.go
match: {part: GuardedPodSpec}
whereIncomplete: warn

let:
  restrictedVolumeTypes: >-
    ['configMap', 'csi', 'downwardAPI', 'emptyDir', 'ephemeral', 'image', 'persistentVolumeClaim', 'projected', 'secret']

functions:
  # Whether a standard has a Linux setting that came with this minor version. Windows pods are spared from v1.25.
  holdsOn:
    params: [pod, edition, since]
    body: edition.minor >= since && (edition.minor < 25 || pod.?os.?name.orValue('') != 'windows')
  sparesUserNamespace:
    params: [pod, edition]
    body: edition.minor >= 35 && !pod.?hostUsers.orValue(true)
  isSetThroughout:
    params: [pod, setting]
    body: >-
      pod.?securityContext[?setting].hasValue() || containersOf(pod).all(c, c.?securityContext[?setting].hasValue())

rules:
  - id: privilege-escalation
    description: Each container rules out gaining privileges.
    at: containers|initContainers.*
    let:
      standard: gravest(restrictedStandards.filter(s, holdsOn(root, s, 8)))
    assert: "!self.?securityContext.?allowPrivilegeEscalation.orValue(true)"
    field: securityContext.allowPrivilegeEscalation
    message: allowPrivilegeEscalation must be false under ${standard.words}
    help: Set it in the securityContext of each container.
    cases: &bySeverity
      - {when: standard.severity == 'error'}
      - {when: standard.severity == 'warning', severity: warning}
      - {when: standard.severity == 'note', severity: note}

  - id: drop-capabilities
    description: Each container drops all capabilities.
    at: containers|initContainers.*
    let:
      standard: gravest(restrictedStandards.filter(s, holdsOn(root, s, 22)))
    assert: "'ALL' in self.?securityContext.?capabilities.?drop.orValue([])"
    field: securityContext.capabilities.drop
    message: capabilities.drop must hold ALL under ${standard.words}
    help: Write ALL, in capitals, in the securityContext of each container.
    cases: *bySeverity

  - id: seccomp-profile
    description: Each container has a seccomp profile, its own or the pod's.
    let:
      standard: gravest(restrictedStandards.filter(s, holdsOn(root, s, 19)))
    assert: isSetThroughout(self, 'seccompProfile')
    field: securityContext.seccompProfile
    message: a seccompProfile is required by ${standard.words}
    help: "Set seccompProfile: {type: RuntimeDefault} in the securityContext of the pod, or of each container."
    cases: *bySeverity

  - id: run-as-non-root
    description: Each container must run as another user than root, by its own setting or the pod's.
    let:
      standard: gravest(restrictedStandards.filter(s, !sparesUserNamespace(root, s)))
    assert: isSetThroughout(self, 'runAsNonRoot')
    field: securityContext.runAsNonRoot
    message: runAsNonRoot is required by ${standard.words}
    help: Set it to true in the securityContext of the pod, or of each container.
    cases: *bySeverity

  - id: root-user
    description: Neither a pod nor a container asks to run as root.
    at:
      - securityContext.runAsUser|runAsNonRoot
      - containers|initContainers.*.securityContext.runAsUser|runAsNonRoot
    let:
      standard: >-
        gravest(restrictedStandards.filter(s, !sparesUserNamespace(root, s) && (key != 'runAsUser' || s.minor >= 23)))
    assert: "!(dyn(self) in [0, false])"
    message: "${key}: ${self} is forbidden by ${standard.words}"
    help: Run as another user than root.
    cases: *bySeverity

  - id: volume-type
    description: A pod reaches storage only through claims and CSI.
    at: volumes.*
    let:
      standard: gravest(restrictedStandards)
    # The baseline level has told of a hostPath.
    each: self.filter(source, !(source in ['name', 'hostPath']))
    assert: item in restrictedVolumeTypes
    field: ${item}
    pointAt: key
    message: a volume of type ${item} is forbidden by ${standard.words}
    help: Put it in a PersistentVolume, and mount a claim.
    cases: *bySeverity
