# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kuberay
description: Token authentication, network policies and mutual TLS.
source: ray-project/kuberay v1.7.0, ray-operator/controllers/ray/utils/validation.go
match: {part: RayClusterSpec}

functions:
  usesTokens:
    params: [cluster]
    body: cluster.?authOptions.?mode.orValue('') == 'token'
  # Elsewhere than in a RayCluster, turning it on is the one fault to report.
  usesKubernetesTokens:
    params: [cluster]
    body: "!embedsCluster && cluster.?authOptions.?enableK8sTokenAuth.orValue(false)"
  hasNetworkPolicy:
    params: [cluster]
    body: has(cluster.networkPolicy) && takesNetworkPolicy
  usesTls:
    params: [cluster]
    body: cluster.?tlsOptions.?enabled.orValue(false) && takesTlsOptions

rules:
  - id: auth-ray-version
    description: Ray has token authentication from 2.52.
    requires: {kuberay-operator: ">=1.5.1"}
    when: usesTokens(root) && !usesKubernetesTokens(root)
    assert: rayIsAtLeast(root, 52)
    field: rayVersion
    message: token authentication needs Ray 2.52.0 or later, but ${describeRayVersion(root)}
    help: Run such a Ray and give its number in rayVersion. The image's tag is not read.

  - id: k8s-auth-ray-version
    description: Ray accepts Kubernetes' tokens from 2.55.
    requires: {kuberay-operator: ">=1.6.0"}
    when: usesTokens(root) && usesKubernetesTokens(root)
    assert: rayIsAtLeast(root, 55)
    field: rayVersion
    message: enableK8sTokenAuth needs Ray 2.55.0 or later, but ${describeRayVersion(root)}
    help: Run such a Ray and give its number in rayVersion. The image's tag is not read.

  - id: k8s-auth-needs-token
    description: Kubernetes' tokens are a form of token authentication.
    requires: {kuberay-operator: ">=1.6.0"}
    at: authOptions
    when: usesKubernetesTokens(root)
    assert: usesTokens(root)
    field: mode
    message: enableK8sTokenAuth needs the mode token
    help: Set mode to token, or remove enableK8sTokenAuth.

  - id: k8s-auth-secret-name
    description: Tokens come from Kubernetes or from a Secret, not from both.
    requires: {kuberay-operator: ">=1.6.0"}
    at: authOptions.secretName
    when: usesTokens(root) && usesKubernetesTokens(root)
    assert: self == ''
    message: secretName cannot be used together with enableK8sTokenAuth
    help: Remove one of the two.

  - id: k8s-auth-embedded
    description: Only a RayCluster that stands alone can use Kubernetes' tokens.
    requires: {kuberay-operator: ">=1.6.0"}
    at: authOptions.enableK8sTokenAuth
    when: embedsCluster
    assert: "!self"
    message: KubeRay does not support enableK8sTokenAuth in a ${object.kind}
    help: Remove it. The mode token works without it, with a token in a Secret.

  - id: gate-network-policy
    description: A networkPolicy needs the feature gate RayClusterNetworkPolicy.
    requires: {kuberay-operator: ">=1.7.0"}
    at: networkPolicy
    assert: takesNetworkPolicy
    message: networkPolicy needs the feature gate RayClusterNetworkPolicy, which is off
    help: ${gateHelp('RayClusterNetworkPolicy')} Otherwise remove networkPolicy.

  - id: network-rules-vs-mode
    description: Rules make exceptions, so they belong only to a direction that the mode denies.
    requires: {kuberay-operator: ">=1.7.0"}
    at: [networkPolicy.head|worker, networkPolicy.workerGroups.*]
    let:
      mode: root.networkPolicy.?mode.orValue('DenyAll')
      needless: "mode == 'DenyAllEgress' ? 'ingressRules' : 'egressRules'"
    when: hasNetworkPolicy(root) && mode in ['DenyAllIngress', 'DenyAllEgress']
    assert: size(self[?needless].orValue([])) == 0
    field: ${needless}
    message: ${needless} cannot be set under the mode ${mode}, which leaves that direction open
    help: Remove them, or set mode to DenyAll.

  - id: network-group-name
    description: NetworkPolicies are named after the worker groups.
    requires: {kuberay-operator: ">=1.7.0"}
    at: workerGroupSpecs.*.groupName
    when: hasNetworkPolicy(root)
    assert: "!format.dns1123Label().validate(self).hasValue()"
    message: the group name "${self}" is not a DNS label, as it must be in a cluster with a networkPolicy
    help: Use up to 63 lower-case letters, digits and dashes, with a letter or digit at each end.

  - id: network-group-exists
    description: Network rules for a worker group must name one of the cluster's groups.
    requires: {kuberay-operator: ">=1.7.0"}
    at: networkPolicy.workerGroups.*.groupName
    let:
      names: root.?workerGroupSpecs.orValue([]).map(group, group.groupName)
    when: hasNetworkPolicy(root)
    assert: self in names
    message: the cluster has no worker group "${self}"
    help: "${size(names) > 0 ? 'Name one of ' + names.join(', ') + ', or remove' : 'Remove'} the entry."

  - id: gate-tls
    description: tlsOptions need the feature gate RayClusterMTLS.
    requires: {kuberay-operator: ">=1.7.0"}
    at: tlsOptions
    assert: takesTlsOptions
    message: tlsOptions needs the feature gate RayClusterMTLS, which is off
    help: ${gateHelp('RayClusterMTLS')} Otherwise remove tlsOptions, even if it is not enabled.

  - id: tls-reserved-env
    description: With TLS enabled, the operator tells Ray where its certificates are.
    requires: {kuberay-operator: ">=1.7.0"}
    at:
      - headGroupSpec.template.spec.containers[0].env.*
      - workerGroupSpecs.*.template.spec.containers[0].env.*
      - autoscalerOptions.env.*
    when: usesTls(root)
    assert: "!(self.name in ['RAY_USE_TLS', 'RAY_TLS_SERVER_CERT', 'RAY_TLS_SERVER_KEY', 'RAY_TLS_CA_CERT'])"
    field: name
    message: the operator sets ${self.name} itself when tlsOptions is enabled
    help: Remove the variable, or remove tlsOptions to manage the certificates yourself.

  - id: tls-reserved-mount
    description: With TLS enabled, the operator mounts the certificates.
    requires: {kuberay-operator: ">=1.7.0"}
    at:
      - headGroupSpec.template.spec.containers[0].volumeMounts.*
      - workerGroupSpecs.*.template.spec.containers[0].volumeMounts.*
      - autoscalerOptions.volumeMounts.*
    when: usesTls(root)
    assert: self.name != 'ray-tls' && self.mountPath != '/etc/ray/tls'
    field: "${self.name == 'ray-tls' ? 'name' : 'mountPath'}"
    message: the operator mounts ray-tls at /etc/ray/tls itself when tlsOptions is enabled
    help: Use another name and path, or remove tlsOptions to manage the certificates yourself.
