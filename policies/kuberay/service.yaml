# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kuberay
description: What a RayService adds to its cluster.
source: ray-project/kuberay v1.7.0, ray-operator/controllers/ray/utils/validation.go
match: {apiVersion: ray.io/*, kind: RayService}

let:
  upgradesIncrementally: >-
    object.?spec.?upgradeStrategy.?type.orValue('') == 'NewClusterWithIncrementalUpgrade'
    && operatorIsAtLeast('1.5.0') && takesIncrementalUpgrade

functions:
  isPercentage:
    params: [number]
    body: 0 <= number && number <= 100

rules:
  - id: service-initializing-timeout
    description: The time that a service may take to become ready is a positive duration.
    requires: {kuberay-operator: ">=1.5.0"}
    at: metadata.annotations[ray.io/initializing-timeout]
    let:
      isPositiveDuration: isDuration(self) && duration(self) > duration('0s')
      isPositiveInteger: self.matches('^[+]?0*[1-9][0-9]{0,18}$') && uint(self.replace('+', '')) <= 9223372036854775807u
    when: self != ''
    assert: isPositiveDuration || isPositiveInteger
    message: ray.io/initializing-timeout is "${self}", which is not a time above zero
    help: Give whole seconds ("600") or a duration in h, m and s ("1h30m"). There is no unit for days.

  - id: service-head-service-name
    description: During an upgrade a service has two clusters, so the operator names their head Services.
    requires: {kuberay-operator: ">=1.3.0"}
    at: spec.rayClusterConfig.headGroupSpec.headService.metadata.name
    assert: self == ''
    message: the head Service of a RayService cannot be given a name
    help: Remove the name. The Service that takes the traffic can be named in spec.serveService.

  - id: service-upgrade-type
    description: A RayService has three ways to upgrade.
    requires: {kuberay-operator: ">=1.3.0"}
    at: spec.upgradeStrategy.type
    assert: self in ['NewCluster', 'NewClusterWithIncrementalUpgrade', 'None']
    message: a RayService has no upgrade strategy "${self}"
    help: >-
      Use NewCluster, NewClusterWithIncrementalUpgrade or None.${self == 'Recreate' ? ' Recreate is for a RayCluster.' : ''}

  - id: service-deletion-delay
    description: The time for which a replaced cluster is kept is zero or more.
    at: spec.rayClusterDeletionDelaySeconds
    assert: self >= 0
    message: rayClusterDeletionDelaySeconds is ${self}, but cannot be negative
    help: Use 0 to delete the old cluster at once.

  - id: service-serve-config
    description: The operator reads serveConfigV2 only when the cluster is up, and fails then.
    source: ray-project/kuberay v1.7.0, ray-operator/controllers/ray/rayservice_controller.go
    severity: warning
    at: spec
    let:
      text: self.?serveConfigV2.orValue('')
      parsed: parseYaml(text)
    field: serveConfigV2
    help: Give the output of `serve build`, a YAML mapping with a list of applications.
    cases:
      - when: "!has(dyn(self).serveConfig)"
        assert: text.trim() != ''
        message: the RayService has no serveConfigV2, so it serves nothing
      - when: text.trim() != ''
        assert: parsed.hasValue() && type(parsed.value()) == map
        message: "serveConfigV2 ${parsed.hasValue() ? 'does not hold a mapping' : 'is not valid YAML'}"

  - id: service-threshold-deprecated
    description: The two thresholds for unhealthy applications are no longer read.
    source: ray-project/kuberay v1.7.0, ray-operator/apis/ray/v1/rayservice_types.go
    severity: warning
    requires: {kuberay-operator: ">=1.1.0"}
    at: spec
    each: "['serviceUnhealthySecondThreshold', 'deploymentUnhealthySecondThreshold']"
    assert: "!(item in self)"
    field: ${item}
    pointAt: key
    message: ${item} is deprecated and has no effect
    help: Remove it.
    fix:
      - remove: true

  - id: incremental-autoscaling
    description: An incremental upgrade moves capacity between two clusters through the autoscaler.
    at: spec.upgradeStrategy.type
    when: upgradesIncrementally
    assert: autoscales(object.spec.?rayClusterConfig.orValue({}))
    message: an incremental upgrade needs a cluster that autoscales
    help: Set rayClusterConfig.enableInTreeAutoscaling to true, or use the type NewCluster.

  - id: incremental-options
    description: An incremental upgrade has no default gateway or pace.
    at: spec.upgradeStrategy
    when: upgradesIncrementally
    assert: has(self.clusterUpgradeOptions)
    field: clusterUpgradeOptions
    message: an incremental upgrade needs clusterUpgradeOptions
    help: Add them, with gatewayClassName, stepSizePercent and intervalSeconds.

  - id: incremental-max-surge
    description: The capacity that is added in one go is a percentage.
    at: spec.upgradeStrategy.clusterUpgradeOptions.maxSurgePercent
    when: upgradesIncrementally
    assert: isPercentage(self)
    message: maxSurgePercent is ${self}, but must be from 0 to 100
    help: Give a percentage, or remove the field for 100.

  - id: incremental-step-size
    description: The traffic that is moved in one step is a percentage.
    at: spec.upgradeStrategy.clusterUpgradeOptions.stepSizePercent
    when: upgradesIncrementally
    assert: isPercentage(self)
    message: stepSizePercent is ${self}, but must be from 0 to 100
    help: Give the percentage of traffic to move in each step.

  - id: incremental-step-vs-surge
    description: A step may not move more traffic than the capacity that was added for it.
    requires: {kuberay-operator: ">=1.7.0"}
    at: spec.upgradeStrategy.clusterUpgradeOptions.stepSizePercent
    let:
      surge: parent.?maxSurgePercent.orValue(100)
    when: upgradesIncrementally && isPercentage(self) && isPercentage(surge)
    assert: self <= surge
    message: stepSizePercent is ${self}, which is more than maxSurgePercent (${surge})
    help: Lower stepSizePercent or raise maxSurgePercent.

  - id: incremental-interval
    description: The steps of an upgrade are at least one second apart.
    at: spec.upgradeStrategy.clusterUpgradeOptions.intervalSeconds
    when: upgradesIncrementally
    assert: self > 0
    message: intervalSeconds is ${self}, but must be at least 1
    help: Give the seconds to wait between two steps.

  - id: incremental-gateway-class
    description: An incremental upgrade splits the traffic with a Gateway.
    at: spec.upgradeStrategy.clusterUpgradeOptions.gatewayClassName
    when: upgradesIncrementally
    assert: self != ''
    message: gatewayClassName is empty
    help: Name a GatewayClass of the cluster, as listed by kubectl get gatewayclass.
