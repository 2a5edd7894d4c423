# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: gpu-operator
description: The GPU Operator's own Deployment, which crash-loops on a bad flag or a missing variable.
source: NVIDIA/gpu-operator v26.7.0, cmd/gpu-operator/main.go
match: {part: GpuOperatorContainer}

functions:
  # The image alone does not tell: it also runs the validator and the chart's hooks.
  isOperatorContainer:
    params: [container]
    body: >-
      has(container.command)
      ? ('/' + container.command[0]).endsWith('/gpu-operator')
      : container.?name.orValue('') == 'gpu-operator'
        && container.?image.orValue('').matches('(^|/)gpu-operator(:[^/]*)?(@.*)?$')
  # The kubelet expands $(VAR), so such text cannot be judged.
  holdsVariable:
    params: [text]
    body: text.contains('$(')
  # The path of an argument, counted through command[1:] and then args.
  argumentField:
    params: [container, index]
    body: >-
      cel.bind(inCommand, has(container.command) ? size(container.command) - 1 : 0,
        index < inCommand ? 'command[%d]'.format([index + 1]) : 'args[%d]'.format([index - inCommand]))

let:
  trueWords: "['1', 't', 'T', 'true', 'TRUE', 'True']"
  falseWords: "['0', 'f', 'F', 'false', 'FALSE', 'False']"
  booleanFlags: "['leader-elect', 'zap-devel']"
  flagWords: >-
    {
      'zap-encoder': ['json', 'console'],
      'zap-stacktrace-level': ['info', 'error', 'panic'],
      'zap-time-encoding': ['epoch', 'millis', 'nanos', 'iso8601', 'rfc3339', 'rfc3339nano']
    }
  flagNames: >-
    [
      'leader-elect', 'leader-elect-namespace', 'leader-lease-renew-deadline',
      'metrics-bind-address', 'health-probe-bind-address', 'kubeconfig',
      'zap-devel', 'zap-encoder', 'zap-log-level', 'zap-stacktrace-level', 'zap-time-encoding'
    ]

parts:
  GpuOperatorContainer:
    - apiVersion: apps/v1
      kind: Deployment
      at: spec.template.spec.containers.*
      when: isOperatorContainer(self)
      let:
        # The image's tag where it is a YY.MM.patch version, and else the stated or assumed one.
        tag: self.?image.orValue('').find(':v?[0-9]{2}[.][0-9]+[.][0-9]+[^/]*$').find('[0-9.]+[0-9]')
        release: "tag != '' ? tag : operatorVersion"
        arguments: "(has(self.command) ? self.command.slice(1, size(self.command)) : []) + self.?args.orValue([])"
        flags: parseFlags(arguments, booleanFlags)
        # How many arguments are read as flags or as their values.
        parsed: >-
          flags.last().optMap(f, f.index + (has(f.value) && !arguments[f.index].contains('=') ? 2 : 1)).orValue(0)
        unread: arguments[?parsed].orValue('')
        endsInBadSyntax: unread.startsWith('---') || unread.startsWith('-=') || unread.startsWith('--=')
        # After an unknown flag, or a variable in a flag's place, the other flags' meaning is open.
        flagsAreClear: flags.all(f, f.name in flagNames) && !endsInBadSyntax && !unread.startsWith('$(')
        election: >-
          flags.filter(f, f.name == 'leader-elect').last().optMap(f, f.?value.orValue('true')).orValue('false')
        deadlineFlag: flags.filter(f, f.name == 'leader-lease-renew-deadline').last()
        deadline: deadlineFlag.?value.orValue('0')
        setsDeadline: flagsAreClear && isDuration(deadline) && duration(deadline) != duration('0s')

rules:
  - id: operator-namespace
    description: The operator exits at once unless OPERATOR_NAMESPACE is set.
    let:
      last: self.?env.orValue([]).map(e, e.?name.orValue('')).lastIndexOf('OPERATOR_NAMESPACE')
    help: >-
      Set it from the pod's namespace, with valueFrom: {fieldRef: {fieldPath: metadata.namespace}}.
      WATCH_NAMESPACE is no substitute.
    cases:
      - assert: last >= 0 || has(self.envFrom)
        field: env
        message: OPERATOR_NAMESPACE is not set, so the GPU Operator exits at start
      - when: last >= 0
        assert: has(self.env[last].value) || has(self.env[last].valueFrom)
        field: env[${last}].value
        message: OPERATOR_NAMESPACE is empty, so the GPU Operator exits at start

  - id: flag-unknown
    description: The operator exits on a flag that it does not define.
    each: flags.filter(f, !holdsVariable(f.name))
    field: ${argumentField(self, item.index)}
    cases:
      - when: inRange(release, '<26.8.0')
        assert: item.name in flagNames
        message: the GPU Operator has no flag --${item.name}, and exits at start
        help: &flag-help >-
          ${nearest(item.name, flagNames).optMap(name, 'Did you mean --' + name + '?')
          .orValue('Remove it. The flags are: ' + flagNames.join(', ') + '.')}
      - when: inRange(release, '>=26.8.0')
        severity: warning
        assert: item.name in flagNames
        message: GPU Operator 26.7 has no flag --${item.name}; unless ${release} added it, the operator exits at start
        help: *flag-help
      - when: inRange(release, '<26.7.0')
        assert: item.name != 'leader-elect-namespace'
        message: GPU Operator ${release} has no flag --leader-elect-namespace, and exits at start
        help: Remove it, or upgrade to v26.7.0.
      - each: "[unread]"
        assert: "!endsInBadSyntax"
        field: ${argumentField(self, parsed)}
        message: '"${item}" is not the syntax of a flag, so the GPU Operator exits at start'
        help: Write one or two dashes, and then the flag's name.

  - id: flag-value
    description: The operator exits on a flag whose value is missing or not one that it takes.
    let:
      valued: flags.filter(f, has(f.value) && !holdsVariable(f.value))
    field: "${argumentField(self, item.index + (arguments[item.index].contains('=') ? 0 : 1))}"
    message: --${item.name} does not take "${item.value}", so the GPU Operator exits at start
    cases:
      - each: flags.filter(f, f.name in flagNames && !(f.name in booleanFlags))
        assert: has(item.value)
        field: ${argumentField(self, item.index)}
        message: --${item.name} has no value, so the GPU Operator exits at start
        help: Write --${item.name}=VALUE, or remove the flag.
      - each: valued.filter(f, f.name in booleanFlags)
        assert: item.value in trueWords + falseWords
        help: Use true or false.
      - each: valued.filter(f, f.name == 'leader-lease-renew-deadline')
        assert: isDuration(item.value)
        help: Use a duration with a unit of h, m, s or ms, such as 30s or 1m30s.
      - each: valued.filter(f, f.name == 'zap-log-level')
        assert: item.value.lowerAscii().matches('^(debug|info|error|panic|[+]?0*[1-9][0-9]*)$')
        help: Use debug, info, error, panic, or an integer above 0. There is no level for warnings.
      - each: valued.filter(f, f.name in flagWords)
        assert: item.value.lowerAscii() in flagWords[item.name]
        help: Use one of ${flagWords[item.name].join(', ')}.

  - id: arguments-ignored
    description: Go stops reading flags, silently, at -- or at the first argument that is no flag.
    severity: warning
    when: flagsAreClear && parsed < size(arguments)
    assert: arguments.slice(parsed, size(arguments)) == ['--']
    field: ${argumentField(self, parsed)}
    message: the GPU Operator stops reading at "${unread}", and ignores it and all that follows
    help: Remove it. A boolean flag takes its value only after "=", as in --leader-elect=false.

  - id: renew-deadline
    description: Leader election needs a renew deadline above 1.2 times its retry period of 2s.
    source: kubernetes/client-go, tools/leaderelection/leaderelection.go
    when: setsDeadline && election in trueWords
    assert: duration(deadline) > duration('2400ms')
    field: ${argumentField(self, deadlineFlag.value().index)}
    message: the renew deadline is ${deadline}, but leader election only starts with one above 2.4s
    help: Raise it, or remove the flag for the default of 10s.

  - id: renew-deadline-ignored
    description: The renew deadline has no effect without leader election.
    severity: warning
    when: setsDeadline
    assert: "!(election in falseWords)"
    field: ${argumentField(self, deadlineFlag.value().index)}
    message: --leader-lease-renew-deadline has no effect, as leader election is off
    help: Add --leader-elect, or remove the deadline.

  - id: replicas-without-election
    description: Without leader election every replica of the operator reconciles.
    severity: warning
    when: flagsAreClear && object.spec.?replicas.orValue(1) > 1
    assert: "!(election in falseWords)"
    field: $.spec.replicas
    message: leader election is off, so all ${object.spec.replicas} replicas of the GPU Operator reconcile at once
    help: Add --leader-elect, or run one replica.
