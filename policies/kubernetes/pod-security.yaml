# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubernetes
description: The security contexts of pods and containers, and the namespaces that they share.
source: kubernetes/kubernetes, pkg/apis/core/validation/validation.go
match: {part: [PodSpec, Container, KeptPodSpec, KeptContainer]}
whereIncomplete: warn

rules:
  - id: user-id
    description: A user or group id lies between 0 and 2147483647.
    at: [securityContext.runAsUser|runAsGroup|fsGroup, securityContext.supplementalGroups.*]
    assert: self >= 0 && self <= 2147483647
    message: ${path} is ${self}, but must lie between 0 and 2147483647
    help: Use the numeric id of the user or group.

  - id: privilege-escalation
    description: A container with every privilege cannot be kept from gaining more.
    match: {part: [Container, KeptContainer]}
    at: securityContext.allowPrivilegeEscalation
    when: "!self"
    cases:
      - assert: "!parent.?privileged.orValue(false)"
        message: allowPrivilegeEscalation cannot be false in a privileged container
        help: Remove allowPrivilegeEscalation or privileged.
      - assert: "!('CAP_SYS_ADMIN' in parent.?capabilities.?add.orValue([]))"
        message: allowPrivilegeEscalation cannot be false with the capability CAP_SYS_ADMIN
        help: Remove allowPrivilegeEscalation or the capability.

  - id: proc-mount
    description: An unmasked /proc needs a user namespace.
    match: {part: [PodSpec, KeptPodSpec]}
    whereIncomplete: skip
    at: containers|initContainers.*.securityContext.procMount
    assert: self != 'Unmasked' || !root.?hostUsers.orValue(true)
    message: procMount can be Unmasked only where hostUsers is false
    help: "Set `hostUsers: false` in the pod's spec, or remove procMount."

  - id: localhost-profile
    description: A seccomp or AppArmor profile names a file exactly when its type is Localhost.
    at: securityContext.seccompProfile|appArmorProfile
    field: localhostProfile
    cases:
      - when: self.type == 'Localhost'
        assert: has(self.localhostProfile)
        message: the type Localhost needs a localhostProfile
        help: Name the profile on the node, or use the type RuntimeDefault.
      - when: self.type in ['RuntimeDefault', 'Unconfined']
        assert: "!has(self.localhostProfile)"
        message: the type ${self.type} takes no localhostProfile
        help: Remove localhostProfile, or use the type Localhost.

  - id: localhost-profile-name
    description: A profile on the node has a name that the kubelet can look up.
    when: parent.type == 'Localhost'
    cases:
      - at: securityContext.seccompProfile.localhostProfile
        assert: staysInside(self)
        message: the profile "${self}" leaves the kubelet's seccomp folder
        help: Use a relative path without "..".
      - at: securityContext.appArmorProfile.localhostProfile
        assert: self != '' && self == self.trim() && size(self) <= 4095
        message: '"${self}" cannot name an AppArmor profile'
        help: Give the name of a loaded profile, without blanks around it.

  - id: selinux-change-policy
    description: Volumes are relabelled recursively, unless the SELinuxMount feature gate is on.
    match: {part: [PodSpec, KeptPodSpec]}
    at: securityContext.seLinuxChangePolicy
    message: '"${self}" is not a supported seLinuxChangePolicy'
    help: Use Recursive, or remove the field.
    cases:
      - {requires: {kubernetes: "<1.35.0"}, assert: self == 'Recursive'}
      - {requires: {kubernetes: ">=1.35.0"}, assert: "self in ['Recursive', 'MountOption']"}

  - id: sysctl-name
    description: A sysctl's name is lower-case words joined by dots or slashes.
    match: {part: [PodSpec, KeptPodSpec]}
    at: securityContext.sysctls.*.name
    let:
      word: "'[a-z0-9]([-_a-z0-9]*[a-z0-9])?'"
    assert: size(self) <= 253 && self.matches('^(' + word + '[./])*' + word + '$')
    message: '"${self}" is not a valid sysctl name'
    help: Write it as sysctl prints it, such as net.core.somaxconn.

  - id: sysctl-unique
    description: A pod sets each sysctl once.
    match: {part: [PodSpec, KeptPodSpec]}
    at: securityContext.sysctls.*.name
    unique: self
    message: ${self} is already set by ${first}
    help: Remove one of the two entries.

  - id: sysctl-host-namespace
    description: A pod cannot set a sysctl of a namespace that it shares with the node.
    match: {part: [PodSpec, KeptPodSpec]}
    at: securityContext.sysctls.*.name
    when: root[?shared].orValue(false)
    assert: "!self.replace('/', '.').matches(names)"
    message: ${self} cannot be set in a pod with ${shared}
    help: Set it on the node, or remove ${shared}.
    cases:
      - let: {shared: "'hostNetwork'", names: "'^net[.]'"}
      - let:
          shared: "'hostIPC'"
          names: >-
            '^(fs[.]mqueue[.]|kernel[.](sem|msg|msgmax|msgmnb|msgmni|shm|shmall|shmmax|shmmni|shm_rmid_forced)$)'

  - id: shared-process-namespace
    description: A pod shares either the node's processes or its own.
    match: {part: [PodSpec, KeptPodSpec]}
    at: shareProcessNamespace
    assert: "!(self && root.?hostPID.orValue(false))"
    message: shareProcessNamespace and hostPID cannot both be true
    help: Remove one of them. With hostPID the containers already see each other.

  - id: user-namespace
    description: A pod in a user namespace shares no namespace and no device with the node.
    match: {part: [PodSpec, KeptPodSpec]}
    at: hostUsers
    when: "!self"
    cases:
      - each: "['hostNetwork', 'hostPID', 'hostIPC']"
        assert: "!root[?item].orValue(false)"
        message: hostUsers cannot be false in a pod with ${item}
        help: Remove hostUsers or ${item}.
      - requires: {kubernetes: ">=1.34.0"}
        assert: containersOf(root).all(c, size(c.?volumeDevices.orValue([])) == 0)
        message: hostUsers cannot be false in a pod with volumeDevices
        help: Remove hostUsers, or mount the volumes as file systems.
