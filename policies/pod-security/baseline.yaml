# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: pod-security
description: What the baseline level of Pod Security forbids. The restricted level forbids it too.
source: kubernetes/pod-security-admission, policy/check_*.go
match: {part: GuardedPodSpec}
whereIncomplete: warn

let:
  # A rule that only some levels or versions have sets its own.
  standard: gravest(standards)
  baselineCapabilities: >-
    [
      'AUDIT_WRITE', 'CHOWN', 'DAC_OVERRIDE', 'FOWNER', 'FSETID', 'KILL', 'MKNOD', 'NET_BIND_SERVICE',
      'SETFCAP', 'SETGID', 'SETPCAP', 'SETUID', 'SYS_CHROOT'
    ]
  # Each with the minor version from which it is allowed.
  safeSysctls: >-
    {
      'kernel.shm_rmid_forced': 0, 'net.ipv4.ip_local_port_range': 0, 'net.ipv4.tcp_syncookies': 0,
      'net.ipv4.ping_group_range': 0, 'net.ipv4.ip_unprivileged_port_start': 0,
      'net.ipv4.ip_local_reserved_ports': 27,
      'net.ipv4.tcp_keepalive_time': 29, 'net.ipv4.tcp_fin_timeout': 29,
      'net.ipv4.tcp_keepalive_intvl': 29, 'net.ipv4.tcp_keepalive_probes': 29,
      'net.ipv4.tcp_rmem': 32, 'net.ipv4.tcp_wmem': 32,
      'net.ipv4.tcp_slow_start_after_idle': 37, 'net.ipv4.tcp_notsent_lowat': 37
    }
  safeSELinuxTypes: "{'': 0, 'container_t': 0, 'container_init_t': 0, 'container_kvm_t': 0, 'container_engine_t': 31}"

functions:
  lacking:
    params: [allowed, name]
    body: standards.filter(s, !(name in allowed) || s.minor < allowed[name])

rules:
  - id: privileged
    description: A pod has no privileged container, and no Windows host process.
    at:
      - containers|initContainers.*.securityContext.privileged
      - containers|initContainers.*.securityContext.windowsOptions.hostProcess
      - securityContext.windowsOptions.hostProcess
    assert: "!self"
    message: full access to the node is forbidden by ${standard.words}
    help: Remove the field, or run the pod in a namespace of the privileged level.
    cases: &bySeverity
      - {when: standard.severity == 'error'}
      - {when: standard.severity == 'warning', severity: warning}
      - {when: standard.severity == 'note', severity: note}

  - id: host-namespace
    description: A pod does not share the node's network, processes or IPC.
    at: hostNetwork|hostPID|hostIPC
    assert: "!self"
    message: ${key} is forbidden by ${standard.words}
    help: Remove the field, or run the pod in a namespace of the privileged level.
    cases: *bySeverity

  - id: host-path
    description: A pod mounts no folder of the node.
    at: volumes.*
    assert: "!has(self.hostPath)"
    field: hostPath
    message: a hostPath volume is forbidden by ${standard.words}
    help: Use an emptyDir or a claim, or run the pod in a namespace of the privileged level.
    cases: *bySeverity

  - id: host-port
    description: A container takes no port of the node.
    at: containers|initContainers.*.ports.*.hostPort
    # With hostNetwork the server makes every port a host port, and that fault is told already.
    assert: self == 0 || root.?hostNetwork.orValue(false)
    message: a hostPort is forbidden by ${standard.words}
    help: Remove it, and reach the pod through a Service.
    cases: *bySeverity

  - id: probe-host
    description: From v1.34, a probe or hook calls no other host than its pod.
    at:
      - containers|initContainers.*.livenessProbe|readinessProbe|startupProbe.httpGet|tcpSocket.host
      - containers|initContainers.*.lifecycle.postStart|preStop.httpGet|tcpSocket.host
    let:
      standard: gravest(standards.filter(s, s.minor >= 34))
    assert: self == ''
    message: a host in a probe or hook is forbidden by ${standard.words}
    help: Remove it. The pod's own address is the default.
    cases: *bySeverity

  - id: added-capability
    description: A container adds only the usual capabilities, and under the restricted level only NET_BIND_SERVICE.
    at: containers|initContainers.*.securityContext.capabilities.add.*
    let:
      standard: >-
        gravest(standards.filter(s,
          s.level == 'restricted' && holdsOn(root, s, 22) ? self != 'NET_BIND_SERVICE' : !(self in baselineCapabilities)))
    assert: "false"
    message: the capability ${self} is forbidden by ${standard.words}
    help: Remove it, or run the pod in a namespace of a lower level.
    cases: *bySeverity

  - id: unconfined
    description: A pod does not switch off seccomp or AppArmor.
    at:
      - securityContext.seccompProfile|appArmorProfile.type
      - containers|initContainers.*.securityContext.seccompProfile|appArmorProfile.type
    let:
      standard: gravest(standards.filter(s, key == 'appArmorProfile' || s.minor >= 19))
    assert: self != 'Unconfined'
    message: an Unconfined ${key} is forbidden by ${standard.words}
    help: Use RuntimeDefault or Localhost.
    cases: *bySeverity

  - id: unconfined-annotation
    description: A pod does not switch off AppArmor by an annotation, nor seccomp before v1.19.
    match: {part: GuardedPodAnnotations}
    at: "*"
    let:
      standard: >-
        gravest(standards.filter(s,
          key.startsWith('container.apparmor.security.beta.kubernetes.io/')
          || s.minor < 19 && key.matches(r'^(container\.)?seccomp\.security\.alpha\.kubernetes\.io/')))
    assert: self in ['', 'runtime/default', 'docker/default'] || self.startsWith('localhost/')
    message: the profile "${self}" is forbidden by ${standard.words}
    help: Use runtime/default or localhost/NAME.
    cases: *bySeverity

  - id: selinux
    description: A pod sets no SELinux user or role, and only a type that is meant for containers.
    at:
      - securityContext.seLinuxOptions.user|role|type
      - containers|initContainers.*.securityContext.seLinuxOptions.user|role|type
    let:
      standard: "gravest(key == 'type' ? lacking(safeSELinuxTypes, self) : standards)"
    assert: self == ''
    message: the SELinux ${key} ${self} is forbidden by ${standard.words}
    help: "${key == 'type' ? 'Use container_t, container_init_t or container_kvm_t.' : 'Remove it.'}"
    cases: *bySeverity

  - id: proc-mount
    description: A container keeps /proc masked. From v1.35, the baseline level spares a pod in a user namespace.
    at: containers|initContainers.*.securityContext.procMount
    let:
      standard: gravest(standards.filter(s, s.level == 'restricted' || !sparesUserNamespace(root, s)))
    assert: self == 'Default'
    message: procMount ${self} is forbidden by ${standard.words}
    help: Remove the field.
    cases: *bySeverity

  - id: sysctl
    description: A pod sets only sysctls that cannot reach other pods.
    at: securityContext.sysctls.*.name
    let:
      standard: gravest(lacking(safeSysctls, self))
    assert: "false"
    message: the sysctl ${self} is forbidden by ${standard.words}
    help: >-
      ${self in safeSysctls ? 'It is allowed from v1.' + string(safeSysctls[self]) + ' of the standard.'
      : 'Remove it, or run the pod in a namespace of the privileged level.'}
    cases: *bySeverity
