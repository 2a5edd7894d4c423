# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubernetes
description: What a pod may set for Linux, and what for Windows.
source: kubernetes/kubernetes, pkg/apis/core/validation/validation.go
match: {part: PodSpec}
whereIncomplete: warn

functions:
  hostProcessOf:
    params: [holder]
    body: holder.?securityContext.?windowsOptions.?hostProcess
  runsAsHostProcess:
    params: [container, pod]
    body: hostProcessOf(container).or(hostProcessOf(pod)).orValue(false)

parts:
  LinuxPodSpec:
    - {part: PodSpec, when: "has(self.os) && self.os.?name.orValue('') == 'linux'"}
  WindowsPodSpec:
    - {part: PodSpec, when: "has(self.os) && self.os.?name.orValue('') == 'windows'"}
  WindowsOptions:
    - {part: [PodSpec, Container], at: securityContext.windowsOptions}

rules:
  - id: os-name
    description: A pod's operating system is linux or windows.
    at: os.name
    assert: self in ['linux', 'windows']
    message: '"${self}" is not an operating system that Kubernetes knows'
    help: Use linux or windows, in lower case.

  - id: os-field
    description: A pod that names its operating system sets nothing that belongs to the other.
    pointAt: key
    assert: self == []
    message: ${path} cannot be set in a ${root.os.name} pod
    help: Remove the field, or correct os.name.
    cases:
      - match: {part: LinuxPodSpec}
        at: [securityContext.windowsOptions, containers|initContainers.*.securityContext.windowsOptions]
      - match: {part: WindowsPodSpec}
        at: hostPID|hostIPC
        assert: "!self"
      - match: {part: WindowsPodSpec}
        at:
          - hostUsers|shareProcessNamespace|resources
          - securityContext.appArmorProfile|seLinuxOptions|seLinuxChangePolicy|seccompProfile|sysctls
          - securityContext.runAsUser|runAsGroup|fsGroup|fsGroupChangePolicy
          - securityContext.supplementalGroups|supplementalGroupsPolicy
          - containers|initContainers.*.securityContext.appArmorProfile|seLinuxOptions|seccompProfile
          - containers|initContainers.*.securityContext.runAsUser|runAsGroup|capabilities|procMount
          - containers|initContainers.*.securityContext.privileged|allowPrivilegeEscalation
          - containers|initContainers.*.securityContext.readOnlyRootFilesystem
      # Without its feature gate it is not dropped but set to Default, which is still a value.
      - match: {part: WindowsPodSpec}
        at: containers|initContainers.*.securityContext
        assert: "!('procMount' in removed)"
        field: procMount

  - id: windows-credential-spec
    description: A GMSA credential spec is named like an object, or given in at most 64 KiB.
    match: {part: WindowsOptions}
    cases:
      - at: gmsaCredentialSpecName
        assert: isSubdomain(self)
        message: '"${self}" cannot name a GMSA credential spec'
        help: Use lower-case letters, digits, dashes and dots.
      - at: gmsaCredentialSpec
        assert: self != '' && size(bytes(self)) <= 65536
        message: a GMSA credential spec holds between 1 byte and 64 KiB
        help: Remove the field, and refer to the spec with gmsaCredentialSpecName.

  - id: windows-user
    description: A Windows user is written USER or DOMAIN\USER.
    match: {part: WindowsOptions}
    at: runAsUserName
    let:
      pieces: self.split('\\')
      user: pieces[size(pieces) - 1]
      domain: "size(pieces) == 2 ? pieces[0] : ''"
      label: "'[a-zA-Z0-9]([-a-zA-Z0-9]{0,61}[a-zA-Z0-9])?'"
      isNetBiosName: domain.matches(r'^[^\\/:*?"<>|.][^\\/:*?"<>|]{0,14}$')
      isDnsName: size(domain) < 256 && domain.matches('^' + label + '([.]' + label + ')*$')
      isUserName: >-
        size(user) <= 104 && !user.matches('^[. ]*$') && !user.matches(r'["/:;|=,+*?<>@\[\]]')
    assert: >-
      !self.matches(r'[\x00-\x1f\x7f]') && isUserName
      && (size(pieces) == 1 || size(pieces) == 2 && (isNetBiosName || isDnsName))
    message: '"${self}" is not a valid Windows user name'
    help: Write USER or DOMAIN\USER, without punctuation such as @, / or a colon in the user.

  - id: windows-host-process
    description: Either all containers of a pod are host processes, on the node's network, or none is.
    cases:
      - at: containers|initContainers.*.securityContext.windowsOptions.hostProcess
        assert: hostProcessOf(root).orValue(self) == self
        message: a container's hostProcess cannot differ from its pod's
        help: Set hostProcess for the pod only.
      - at: containers|initContainers.*.securityContext.windowsOptions.hostProcess
        whereIncomplete: skip
        when: self && !hostProcessOf(root).hasValue()
        assert: containersOf(root).all(c, runsAsHostProcess(c, root))
        message: if one container is a host process, all containers of the pod must be
        help: Set hostProcess in the pod's securityContext.
      - at:
          - securityContext.windowsOptions.hostProcess
          - containers|initContainers.*.securityContext.windowsOptions.hostProcess
        whereIncomplete: skip
        when: self
        assert: root.?hostNetwork.orValue(false)
        message: a host process needs hostNetwork
        help: "Set `hostNetwork: true` in the pod's spec."
