# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: dynamo
description: What the operator asks of a component's containers.
source: ai-dynamo/dynamo, deploy/operator/internal/webhook/validation/shared_v1beta1.go
match: {part: DynamoWebhookComponent}

rules:
  - id: frontend-sidecar
    description: A v1beta1 component names its frontend sidecar. For a v1alpha1 service the operator adds one.
    at: frontendSidecar
    cases:
      - when: v1beta1
        let:
          templated: "hasRoleTemplates(root) ? root.roles.filter(role, has(role.podTemplate)) : [root]"
        assert: templated.all(holder, self in containerNamesOf(holder))
        message: '${path}: Invalid value: "${self}": must match a podTemplate.spec.containers name'
        help: Name one of the pod's containers. An init container does not count.
      - when: v1alpha1
        assert: "!named(root.?extraPodSpec.?containers, 'sidecar-frontend').hasValue()"
        message: >-
          ${path}: Forbidden: cannot inject frontend sidecar:
          a container named "sidecar-frontend" already exists in extraPodSpec.containers
        help: Rename that container, or remove frontendSidecar.

  - id: mount-volume
    description: The operator adds a claim for a mount of the main container, but for no other's.
    source: ai-dynamo/dynamo, deploy/operator/internal/dynamo/graph.go
    match: {part: DynamoCrdComponent}
    at:
      - podTemplate.spec.containers|initContainers.*.volumeMounts.*.name
      - extraPodSpec.containers|initContainers.*.volumeMounts.*.name
    # These features bring volumes of their own. Among them is a Secret, under a name from the operator's settings.
    when: >-
      !has(root.multinode) && !isEpp(root) && !isOn(memoryServiceOf(root))
      && !root.?experimental.?checkpoint.or(root.?checkpoint).hasValue()
    let:
      volumes: >-
        (podSpecOf(root).?volumes.orValue([]) + mainContainerOf(root).?volumeMounts.orValue([])
        + root.?volumeMounts.orValue([])).map(entry, entry.?name.orValue(''))
      added: "['shared-memory', 'topology-labels', root.?compilationCache.?pvcName.orValue('')]"
      # What later releases add is not known.
      isCertain: operatorIs('>=1.0.0 <1.4.0')
    message: the pod has no volume named "${self}"
    help: >-
      ${nearest(self, volumes).optMap(name, 'Did you mean "' + name + '"?').orValue('Add it to the volumes of the pod.')}
    cases:
      - {assert: "!isCertain || self in volumes + added"}
      - {assert: isCertain || self in volumes + added, severity: warning}

  - id: runtime-sidecar
    description: An init container named runtime runs Dynamo beside a worker's engine, with few features.
    source: ai-dynamo/dynamo, deploy/operator/internal/dynamo
    requires: {dynamo-platform: ">=1.6.0"}
    at:
      - podTemplate.spec.initContainers.*
      - roles.*.podTemplate.spec.initContainers.*
      - extraPodSpec.initContainers.*
    when: secondValidator && self.name == 'runtime'
    help: Mend this, or rename the container if it is not Dynamo's runtime. The name is reserved from operator 1.6 on.
    cases:
      - let:
          policy: self.?restartPolicy.orValue('')
        assert: policy == 'Always'
        field: restartPolicy
        message: '${path}: Invalid value: "${policy}": must be Always for a component with a runtime init container'
      - assert: isWorker(root)
        field: name
        message: "${path}: Forbidden: is supported only for worker, prefill, and decode components"
      - let:
          features: >-
            {
              'gpuMemoryService': isOn(memoryServiceOf(root)),
              'failover': isOn(failoverOf(root)),
              'checkpoint': root.?experimental.?checkpoint.or(root.?checkpoint).?enabled.orValue(false),
              'multinode': has(root.multinode) && !hasRoleTemplates(root)
            }
        each: features
        assert: "!features[item]"
        field: name
        message: ${item} is not currently supported for a component with a runtime init container

  - id: elastic-ep-command
    description: For elastic expert parallelism the operator wraps the command, so it must know it.
    source: ai-dynamo/dynamo, deploy/operator/internal/webhook/validation/shared_helpers.go
    requires: {dynamo-platform: ">=1.5.0"}
    at: [podTemplate.spec.containers.*, extraPodSpec.mainContainer]
    when: secondValidator && backend == 'vllm' && self.name == 'main' && self.?command.orValue([]) == []
    let:
      line: self.?args.orValue([]).join(' ')
      isElastic: line.matches(r'(^|\s)--enable-elastic-ep(\s|$)')
      usesRay: line.matches(r'(^|\s)(--data-parallel-backend|-dpb)(=|\s+)ray(\s|$)')
    assert: "!(isElastic && usesRay)"
    field: command
    message: >-
      ${path}: Required value: elastic expert parallelism (--enable-elastic-ep with
      --data-parallel-backend ray) requires an explicit container command
    help: Give a command such as [python3, -m, dynamo.vllm]. Operators refuse this from 1.5 on.

  - id: probe-handler
    description: A probe does exactly one thing.
    source: ai-dynamo/dynamo, docs/fern/pages/reference/general/releases/deprecations.mdx
    match: {part: DynamoCrdComponent}
    requires: {dynamo-platform: ">=1.7.0"}
    at:
      - podTemplate.spec.containers|initContainers.*.startupProbe|livenessProbe|readinessProbe
      - roles.*.podTemplate.spec.containers|initContainers.*.startupProbe|livenessProbe|readinessProbe
      - extraPodSpec.containers|initContainers.*.startupProbe|livenessProbe|readinessProbe
      - extraPodSpec.mainContainer.startupProbe|livenessProbe|readinessProbe
      - livenessProbe|readinessProbe
    when: secondValidator
    assert: "['exec', 'httpGet', 'tcpSocket', 'grpc'].exists_one(handler, handler in self)"
    message: ${path} must have exactly one of exec, httpGet, tcpSocket and grpc
    help: Give the probe one handler, even where only its timing is to change. Operators refuse this from 1.7 on.
