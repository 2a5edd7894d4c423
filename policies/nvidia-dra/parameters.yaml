# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: nvidia-dra
description: The opaque parameters of NVIDIA's drivers. They are decoded strictly, by a webhook or else when the pod is to start.
source: kubernetes-sigs/dra-driver-nvidia-gpu 9593204 (after v0.4.1), api/nvidia.com/resource/v1beta1 and cmd/webhook/main.go
match: {part: NvidiaDeviceConfig}

# One setting for each feature gate that a check depends on. Unless it is set, the set's files decide.
params:
  TimeSlicingSettings: {default: null, description: A claim may choose the strategy TimeSlicing.}
  MPSSupport: {default: null, description: A claim may choose the strategy MPS.}

parts:
  NvidiaDeviceConfig:
    - part: DeviceConfiguration
      at: opaque.parameters
      when: type(self) == map && parent.?driver.orValue('') in configKinds
      let:
        kindsOfDriver: configKinds[parent.driver]
        configKind: self.?kind.orValue('')

let:
  configKinds: >-
    {'gpu.nvidia.com': ['GpuConfig', 'MigDeviceConfig', 'VfioDeviceConfig'],
    'compute-domain.nvidia.com': ['ComputeDomainChannelConfig', 'ComputeDomainDaemonConfig']}
  strategyGates: "{'TimeSlicing': 'TimeSlicingSettings', 'MPS': 'MPSSupport'}"
  driverVersion: versions[?'dra-driver-nvidia-gpu'].orValue('')
  driverReleases: releasesOf(['dra-driver-nvidia-gpu', 'nvidia-dra-driver-gpu'])
  # From the driver's chart, the GPU Operator's chart or its GPUCluster, or the rendered kubelet plugin.
  gatesOfDrivers: >-
    (valuesGivenTo(['dra-driver-nvidia-gpu', 'nvidia-dra-driver-gpu'])
      + (valuesGivenTo(['gpu-operator']) + objects('nvidia.com', 'GPUCluster').map(cluster, cluster.?spec.orValue({})))
        .map(settings, settings.?draDriver.orValue({}))
    ).filter(driver, type(driver) == map && type(driver.?featureGates.orValue(null)) == map).map(driver, driver.featureGates)
    + (driverReleases + releasesOf(['gpu-operator'])).map(release, gatesIn(release.parameters.transformList(name, value,
        name.matches(r'^(draDriver\.)?featureGates\.'), name.find('[^.]*$') + '=' + value).join(',')))
    + objects('apps', 'DaemonSet').map(set, set.?spec.?template.?spec.?containers.orValue([])).flatten()
      .map(container, gatesIn(byField(container.?env.orValue([]), 'name').?FEATURE_GATES.?value.orValue('')))

rules:
  - id: config-kind
    description: The parameters are an object of a kind that their driver knows.
    cases:
      # The API server takes an empty mapping, which may be a stub that an overlay fills in.
      - severity: warning
        assert: size(self) > 0
        message: the parameters are empty, and the driver cannot decode them without an apiVersion and a kind
        help: Fill them in, or remove this entry of config.
      - assert: self.?apiVersion.orValue('') == 'resource.nvidia.com/v1beta1' || size(self) == 0
        field: apiVersion
        message: the driver cannot decode parameters of the apiVersion ${toJson(self.?apiVersion.orValue(''))}
        help: Use resource.nvidia.com/v1beta1.
      - assert: configKind in kindsOfDriver || size(self) == 0
        field: kind
        message: this driver has no config of the kind ${toJson(configKind)}
        help: Use one of ${kindsOfDriver.join(', ')}.

  - id: config-field
    description: The driver refuses a field that it does not know.
    when: type(self) == map && configKind in kindsOfDriver
    each: self.filter(name, !(name in known))
    assert: "false"
    field: "[${item}]"
    pointAt: key
    message: a ${configKind} has no field "${item}" here${suggestion(item, known)}
    help: The fields here are ${known.join(', ')}.
    cases:
      - let:
          known: >-
            ['apiVersion', 'kind'] + {'GpuConfig': ['sharing'], 'MigDeviceConfig': ['sharing'], 'VfioDeviceConfig': ['iommu'],
            'ComputeDomainChannelConfig': ['domainID', 'allocationMode'], 'ComputeDomainDaemonConfig': ['domainID']}[configKind]
      - at: sharing
        let: {known: "['strategy', 'mpsConfig'] + (configKind == 'GpuConfig' ? ['timeSlicingConfig'] : [])"}
      - {at: sharing.timeSlicingConfig, let: {known: "['interval']"}}
      - at: sharing.mpsConfig
        let:
          known: "['defaultActiveThreadPercentage', 'defaultPinnedDeviceMemoryLimit', 'defaultPerDevicePinnedMemoryLimit', 'multiUser']"
      - {at: iommu, let: {known: "['backendPolicy', 'enableAPIDevice']"}}

  - id: config-value
    description: A setting has a value that the driver takes.
    cases:
      - at: [sharing, sharing.timeSlicingConfig|mpsConfig, iommu]
        assert: type(self) == map
        message: ${path} must be a mapping
        help: "Write it as in sharing: {strategy: TimeSlicing}."
      - at: sharing
        when: type(self) == map
        let:
          strategy: self.?strategy.orValue('')
        assert: strategy in ['TimeSlicing', 'MPS']
        field: strategy
        message: ${toJson(strategy)} is not a sharing strategy
        help: Use TimeSlicing or MPS.
      - at: sharing.timeSlicingConfig.interval
        assert: self in ['Default', 'Short', 'Medium', 'Long']
        message: ${toJson(self)} is not a time-slice interval
        help: Use Default, Short, Medium or Long.
      - at: sharing.mpsConfig.defaultActiveThreadPercentage
        assert: type(self) == int && self >= 0 && self <= 100
        message: ${toJson(self)} is not a percentage of threads
        help: Write a whole number from 0 to 100, without quotes or a sign.
      - at: [sharing.mpsConfig.defaultPinnedDeviceMemoryLimit, sharing.mpsConfig.defaultPerDevicePinnedMemoryLimit.*]
        assert: type(self) in [string, int, double] && unitsOf(self) >= 1048576.0
        message: ${toJson(self)} is not an amount of memory of 1Mi or more
        help: Write a quantity such as 10Gi.
      - at: iommu.backendPolicy
        assert: self in ['', 'LegacyOnly', 'PreferIommuFD']
        message: ${toJson(self)} is not an IOMMU backend policy
        help: Use LegacyOnly or PreferIommuFD.
      - when: configKind in configKinds['compute-domain.nvidia.com']
        assert: self.?domainID.orValue('') != ''
        field: domainID
        message: a ${configKind} needs a domainID
        help: Use the template that the ComputeDomain creates, which has it.

  - id: config-of-other-strategy
    description: The settings of one strategy cannot go with the other.
    at: sharing.timeSlicingConfig|mpsConfig
    assert: "parent.?strategy.orValue('') != (key == 'mpsConfig' ? 'TimeSlicing' : 'MPS') || configKind != 'GpuConfig'"
    pointAt: key
    message: ${key} does not go with the strategy ${parent.strategy}
    help: Remove it, or change the strategy.

  - id: sharing-gate
    description: Each sharing strategy is behind a feature gate that is off by default.
    at: sharing.strategy
    let:
      gate: strategyGates[self]
      # The first releases, 25.3, have no gates.
      isGated: type(self) == string && self in strategyGates && !driverVersion.startsWith('25.3.')
      isCertain: >-
        params[gate] != null || driverVersion != '' && size(driverReleases) > 0
        && driverReleases.all(release, release.isWhole)
    assert: "params[gate] != null ? params[gate] == true : gatesOfDrivers.exists(gates, gates[?gate].orValue(false) != false)"
    help: Turn it on in the featureGates of the chart. If the driver already runs with it, say so with --param nvidia-dra.${gate}=true.
    cases:
      - when: isGated && isCertain
        message: the strategy ${self} needs the driver's feature gate ${gate}, which is off
      - when: isGated && !isCertain
        severity: warning
        message: the strategy ${self} is refused unless the driver runs with the feature gate ${gate}
