# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: dynamo
description: The endpoint picker (EPP), which routes for the Gateway API Inference Extension.
source: ai-dynamo/dynamo, deploy/operator/internal/webhook/validation (shared.go, shared_v1beta1.go)
match: {part: DynamoWebhookComponent}

functions:
  # From runtime 1.5.0 on the picker is written in Rust, and takes no eppConfig.
  isNativeEpp:
    params: [component]
    body: inRange(runtimeVersionOf(component), '>=1.5.0')
  isLegacyEpp:
    params: [component]
    body: inRange(runtimeVersionOf(component), '<1.5.0')
  eppSettingsOf:
    params: [component]
    body: "[typeOf(component), runtimeImageOf(component), component.?runtimeVersionOverride, component.?eppConfig]"

rules:
  - id: single-epp
    description: A graph has at most one endpoint picker.
    source: ai-dynamo/dynamo, deploy/operator/api/v1beta1
    match: {apiVersion: nvidia.com/v1beta1, kind: DynamoGraphDeployment}
    at: spec.components.*.type
    when: self == 'epp'
    unique: self
    message: at most one component may have type epp
    help: Remove this component or the one at ${first}.

  - id: epp-multinode
    description: An endpoint picker runs on one node.
    # From 1.6 on, multinode-type covers it.
    when: v1alpha1 && isEpp(self) && !operatorIs('>=1.6.0')
    assert: "!isMultinode(self)"
    field: multinode
    message: "${componentPath}: EPP component cannot be multinode (multinode field must be nil or nodeCount must be 1)"
    help: Remove multinode.

  - id: epp-replicas
    description: An endpoint picker runs as one replica, and cannot be scaled to zero.
    at: replicas
    assert: self == 1
    help: Set replicas to 1, or leave it out.
    cases:
      - when: v1alpha1 && isEpp(parent)
        message: "${componentPath}: EPP component must have exactly 1 replica (found ${self} replicas)"
      - when: v1beta1 && isEpp(parent)
        message: "${path}: Invalid value: ${self}: EPP component must have exactly 1 replica"

  - id: epp-config-required
    description: Before release 1.5 an endpoint picker has no default configuration.
    when: firstValidator && isEpp(self) && (operatorIs('<1.5.0') || !isNativeEpp(self))
    assert: has(self.eppConfig)
    field: eppConfig
    message: ${path} is required for EPP components
    help: >-
      Add eppConfig with a config or a configMapRef. Operators from 1.5 on dropped this rule for
      runtimes from 1.5.0 on: if yours is one, say so in the image's tag or in runtimeVersionOverride.

  - id: epp-config-empty
    description: An eppConfig needs a source.
    at: eppConfig
    when: v1alpha1 && isEpp(parent)
    assert: has(self.configMapRef) || has(self.config)
    message: "${path}: either configMapRef or config must be specified (no default configuration provided)"
    help: Write the configuration under config, or name a ConfigMap under configMapRef.

  - id: epp-config-both
    description: An eppConfig has only one source.
    at: eppConfig
    when: v1alpha1 && isEpp(parent)
    assert: "!(has(self.configMapRef) && has(self.config))"
    message: "${path}: configMapRef and config are mutually exclusive, only one can be specified"
    help: Remove one of the two.

  - id: epp-config-source
    description: An eppConfig has exactly one source.
    source: ai-dynamo/dynamo, deploy/operator/api/v1beta1
    match: {part: DynamoCrdComponent, apiVersion: nvidia.com/v1beta1}
    at: eppConfig
    assert: has(self.configMapRef) != has(self.config)
    message: exactly one of configMapRef or config must be specified
    help: Either write the configuration under config, or name a ConfigMap under configMapRef.

  - id: epp-config-name
    description: A reference to a ConfigMap needs its name.
    at: eppConfig.configMapRef
    assert: self.?name.orValue('') != ''
    field: name
    help: Name the ConfigMap that holds the configuration.
    cases:
      - when: v1alpha1 && isEpp(root)
        message: ${path} is required
      - when: v1beta1
        message: "${path}: Required value: is required"

  - id: epp-config-type
    description: Only an endpoint picker takes an eppConfig.
    source: ai-dynamo/dynamo, deploy/operator/api/v1beta1
    match: {part: DynamoCrdComponent, apiVersion: nvidia.com/v1beta1}
    at: eppConfig
    assert: isEpp(parent)
    message: eppConfig may only be set when type is epp
    help: Remove eppConfig, or set the component's type to epp.

  - id: epp-runtime
    description: The runtime's version decides whether an endpoint picker needs an eppConfig or refuses one.
    requires: {dynamo-platform: ">=1.5.0"}
    let:
      # An update that touches none of this keeps a fault that is stored already.
      unchanged: old.hasValue() && eppSettingsOf(old.value()) == eppSettingsOf(self)
    field: eppConfig
    cases:
      - when: isEpp(self) && isNativeEpp(self) && (secondValidator || has(self.runtimeVersionOverride))
        assert: unchanged || !has(self.eppConfig)
        message: >-
          ${path}: Forbidden:
          must be omitted for native Rust EPP images with runtime version 1.5.0 or later
        help: Remove eppConfig, as the runtime is ${runtimeVersionOf(self)}. Operators refuse this from 1.5 on.
      - when: isEpp(self) && isLegacyEpp(self) && secondValidator
        assert: unchanged || has(self.eppConfig)
        message: >-
          ${path}: Required value:
          is required for legacy Go EPP images with runtime version earlier than 1.5.0
        help: Add eppConfig, or move to an image of 1.5.0 or later. Operators refuse this from 1.5 on.
