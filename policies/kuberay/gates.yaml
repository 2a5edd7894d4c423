# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kuberay
description: KubeRay's feature gates, as params state them or as the set's files turn them on.
source: ray-project/kuberay v1.7.0, ray-operator/pkg/features/features.go and helm-chart/kuberay-operator

# One setting for each of the operator's feature gates. Unless it is set, the set's files decide, and else the release.
params:
  RayCronJob:
    default: null
    description: The operator runs RayCronJobs.
  RayClusterNetworkPolicy:
    default: null
    description: A cluster may have a networkPolicy.
  RayClusterMTLS:
    default: null
    description: A cluster may have tlsOptions.
  RayClusterHistoryServer:
    default: null
    description: A cluster may have historyServerOptions.
  GCSFaultToleranceEmbeddedStorage:
    default: null
    description: Fault tolerance may use the rocksdb backend.
  RayJobDeletionPolicy:
    default: null
    description: A job may have a deletionStrategy, and a worker group be suspended. On by default from KubeRay 1.6.
  RayServiceIncrementalUpgrade:
    default: null
    description: The options of an incremental upgrade are used, and so checked. On by default from KubeRay 1.7.
  RayClusterStatusConditions: {default: true, description: No check depends on this gate.}
  RayMultiHostIndexing: {default: true, description: No check depends on this gate.}
  SidecarSubmitterRestart: {default: false, description: No check depends on this gate.}
  KubernetesWAS: {default: false, description: No check depends on this gate.}

let:
  operatorReleases: releasesOf(['kuberay-operator'])
  operatorContainers: >-
    objects('apps', 'Deployment').map(deployment, deployment.?spec.?template.?spec.?containers.orValue([])).flatten()
      .filter(container, isKubeRay(container))
  # One map from gate to boolean for each release of the chart, and for each operator's Deployment.
  gatesOfOperators: >-
    valuesGivenTo(['kuberay-operator']).filter(values, type(values.?featureGates.orValue(null)) == list)
      .map(values, byField(values.featureGates, 'name').transformMap(name, gate, gate.?enabled.orValue(false) != false))
    + documents('*kuberay-operator*values*.y*ml').filter(values, type(values.?featureGates.orValue(null)) == list)
      .map(values, byField(values.featureGates, 'name').transformMap(name, gate, gate.?enabled.orValue(false) != false))
    + operatorReleases.map(release, gatesAmong(release.parameters)).filter(gates, size(gates) > 0)
    + operatorContainers.map(container, gatesIn(gateFlagOf(container)))
  # Whether a release may take its list of gates from where the set does not show it, or change that list by index.
  gatesAreHidden: >-
    operatorContainers == [] && operatorReleases.exists(release,
      !release.isWhole && !(type(release.inline) == map && 'featureGates' in release.inline)
      || release.parameters.exists(name, name.startsWith('featureGates') && !(nameParameterOf(name) in release.parameters)))

  runsCronJobs: gateIsOn('RayCronJob', params.RayCronJob, false)
  takesNetworkPolicy: gateMayBeOn('RayClusterNetworkPolicy', params.RayClusterNetworkPolicy, false)
  takesTlsOptions: gateMayBeOn('RayClusterMTLS', params.RayClusterMTLS, false)
  takesHistoryServer: gateMayBeOn('RayClusterHistoryServer', params.RayClusterHistoryServer, false)
  takesEmbeddedStorage: gateMayBeOn('GCSFaultToleranceEmbeddedStorage', params.GCSFaultToleranceEmbeddedStorage, false)
  takesDeletionStrategy: gateMayBeOn('RayJobDeletionPolicy', params.RayJobDeletionPolicy, operatorIsAtLeast('1.6.0'))
  takesIncrementalUpgrade: gateIsOn('RayServiceIncrementalUpgrade', params.RayServiceIncrementalUpgrade, operatorIsAtLeast('1.7.0'))

functions:
  isKubeRay:
    params: [container]
    body: container.?name.orValue('') == 'kuberay-operator' || container.?image.orValue('').contains('kuberay/operator')
  gateFlagOf:
    params: [container]
    body: >-
      (container.?command.orValue([]) + container.?args.orValue([])).join(' ')
        .findAll('-feature-gates[= ][^ ]*').last().optMap(flag, flag.substring(15)).orValue('')
  nameParameterOf:
    params: [parameter]
    body: parameter.replace('.enabled', '.name')
  gatesAmong:
    params: [parameters]
    body: >-
      gatesIn(parameters.filter(name, name.matches(r'^featureGates\[[0-9]+]\.enabled$') && nameParameterOf(name) in parameters)
        .map(name, parameters[?nameParameterOf(name)].orValue('') + '=' + parameters[name]).join(','))
  # Where several operators disagree, the gate counts as on.
  gateIsOn:
    params: [gate, setting, byDefault]
    body: >-
      setting != null ? setting
      : size(gatesOfOperators) == 0 ? byDefault : gatesOfOperators.exists(gates, gates[?gate].orValue(byDefault))
  gateMayBeOn:
    params: [gate, setting, byDefault]
    body: "setting != null ? setting : gatesAreHidden || gateIsOn(gate, null, byDefault)"
  gateHelp:
    params: [gate]
    body: >-
      'Turn it on in the featureGates of the chart. If the operator already runs with it, say so with --param kuberay.' + gate + '=true.'

rules:
  - id: gate-unseen
    description: A field needs a feature gate that only values out of sight could turn on.
    match: {part: RayClusterSpec}
    severity: warning
    requires: {kuberay-operator: ">=1.7.0"}
    let:
      isUsed: "true"
      byDefault: "false"
    when: params[gate] == null && isUsed && gatesAreHidden
    assert: gateIsOn(gate, null, byDefault)
    message: ${path} needs the feature gate ${gate}, which is off unless values that are not seen here turn it on
    help: ${gateHelp(gate)}
    cases:
      - {at: networkPolicy, let: {gate: "'RayClusterNetworkPolicy'"}}
      - {at: tlsOptions, let: {gate: "'RayClusterMTLS'"}}
      - {at: historyServerOptions, let: {gate: "'RayClusterHistoryServer'"}}
      - {at: gcsFaultToleranceOptions.backend, let: {gate: "'GCSFaultToleranceEmbeddedStorage'", isUsed: self == 'rocksdb'}}
      - match: {part: RayJobSpec}
        requires: {kuberay-operator: ">=1.5.0"}
        at: deletionStrategy
        let: {gate: "'RayJobDeletionPolicy'", byDefault: operatorIsAtLeast('1.6.0')}
