# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: gpu-operator
description: The device plugin's config files, which share GPUs by time-slicing or MPS. A node whose file is refused offers no GPU.
source: NVIDIA/k8s-device-plugin v0.20.0, api/config/v1, cmd/config-manager and cmd/nvidia-device-plugin
match: {part: DevicePluginConfig}

let:
  # The ConfigMaps that the ClusterPolicies and the chart's releases name.
  pluginMaps: >-
    byField(objects('nvidia.com', 'ClusterPolicy').map(policy, policy.?spec.?devicePlugin.?config.orValue({}))
      + valuesGivenTo(['gpu-operator']).map(values, valueAt(values, 'devicePlugin', 'config')), 'name')
  # The files of each, where the set holds one version of it.
  pluginFiles: >-
    cel.bind(found, objects('', 'ConfigMap').filter(configMap, isPluginMap(configMap)),
      pluginMaps.transformMap(name, config, cel.bind(namesakes, found.filter(configMap, nameOf(configMap) == name),
        size(namesakes) == 1 ? namesakes[0].?data.orValue({}) : {})))

functions:
  isPluginMap:
    params: [configMap]
    body: nameOf(configMap) in pluginMaps && isBesideOperator(configMap)

parts:
  # The text of one file. Searching it first spares parsing every other ConfigMap.
  DevicePluginFile:
    - apiVersion: v1
      kind: ConfigMap
      at: data.*
      when: >-
        type(self) == string && (isPluginMap(object)
        || self.contains('sharing:') && self.contains('nvidia.com/') && self.matches('(?m)^sharing:')
          && self.matches('''(?m)^version: ['"]?v1['"]? *(#.*)?$'''))
    - {part: GpuOperatorValues, at: devicePlugin.config.data.*, when: type(self) == string}
    - {part: HelmValues, at: config.map.*, when: chart == 'nvidia-device-plugin' && type(self) == string}
  DevicePluginConfig:
    - {part: DevicePluginFile, at: $yaml, when: type(self) == map}
  SharingMethod:
    - {part: DevicePluginConfig, at: sharing.timeSlicing|mps, when: type(self) == map}

rules:
  - id: plugin-config
    description: A config file of the device plugin is a mapping of version v1, with settings that the plugin knows.
    cases:
      - match: {part: DevicePluginFile}
        assert: self.trim() == '' || type(parseYaml(self).orValue('')) in [map, null_type] || isPlaceholder(self)
        message: this config file of the device plugin is not a YAML mapping
        help: "Check its indentation. It starts with version: v1."
      - at: version
        assert: self in ['v1', '']
        message: the device plugin has no config version ${toJson(self)}
        help: Use v1.
      - at: flags.migStrategy
        assert: self in ['none', 'single', 'mixed'] || isPlaceholder(self)
        message: the device plugin has no MIG strategy ${toJson(self)}
        help: Use none, single or mixed.
      - at: flags.migStrategy
        when: self == 'mixed'
        assert: valueAt(root, 'sharing', 'mps') == null
        message: the device plugin does not run MPS with the MIG strategy mixed
        help: Use time-slicing on nodes with MIG.

  - id: sharing-resources
    description: A way of sharing lists resources, each with a name and at least two replicas.
    match: {part: SharingMethod}
    cases:
      - assert: isListOf(map, self.?resources.orValue(null)) && size(self.resources) > 0
        field: resources
        message: a way of sharing needs a list of resources
        help: "Add resources: [{name: nvidia.com/gpu, replicas: 2}], or remove it."
      - at: resources.*
        when: type(self) == map && type(key) == int
        let:
          name: self.?name.orValue(null)
        assert: type(name) == string && (name.matches('^(nvidia[.]com/)?[a-z0-9]([-.a-z0-9]*[a-z0-9])?$') || isPlaceholder(name))
        field: name
        message: a shared resource needs a name in nvidia.com
        help: Use nvidia.com/gpu, or a MIG resource such as nvidia.com/mig-1g.10gb.
      - at: resources.*
        when: type(self) == map && type(key) == int
        let:
          replicas: self.?replicas.orValue(null)
        assert: type(replicas) in [int, double] && replicas >= 2 || isPlaceholder(replicas)
        field: replicas
        message: "replicas is ${replicas == null ? 'not set' : toJson(replicas)}, but must be a number of at least 2"
        help: Write it without quotes. To leave a resource unshared, remove its entry.

  # Go matches the outer keys in any case, and those of a way of sharing exactly.
  - id: plugin-key-ignored
    description: The device plugin drops a key that it does not know, without a word.
    severity: warning
    when: type(self) == map
    let:
      sharingKeys: "['renameByDefault', 'failRequestsGreaterThanOne', 'resources']"
      isExact: "false"
    each: self.map(name, name)
    assert: item in known || !isExact && known.exists(name, name.lowerAscii() == item.lowerAscii())
    field: "[${item}]"
    pointAt: key
    message: the device plugin ignores "${item}" here${didYouMean(item, known)}
    help: >-
      ${item in sharingKeys ? 'It belongs under sharing.timeSlicing or sharing.mps.' : 'The keys here are ' + known.join(', ') + '.'}
    cases:
      - let: {known: "['version', 'flags', 'resources', 'sharing', 'imex']"}
      - at: flags
        let:
          known: >-
            ['migStrategy', 'failOnInitError', 'mpsRoot', 'nvidiaDriverRoot', 'nvidiaDevRoot', 'gdrcopyEnabled', 'gdsEnabled',
            'mofedEnabled', 'useNodeFeatureAPI', 'deviceDiscoveryStrategy', 'plugin', 'gfd']
      - {at: sharing, let: {known: "['timeSlicing', 'mps']"}}
      - {match: {part: SharingMethod}, let: {known: sharingKeys, isExact: "true"}}
      - {match: {part: SharingMethod}, at: resources.*, let: {known: "['name', 'replicas', 'rename', 'devices']", isExact: "true"}}

  - id: plugin-config-unknown
    description: The default config, and the one that a node's label picks, are keys of the plugin's ConfigMap.
    let:
      files: parent.?name.optFlatMap(name, pluginFiles[?name]).orValue({})
    when: type(self) == string && self != '' && size(files) > 0 && !isPlaceholder(self)
    assert: self in files
    message: the device plugin's ConfigMap has no key "${self}"${didYouMean(self, files)}
    help: Use one of ${files.map(name, name).join(', ')}.
    cases:
      - {match: {apiVersion: nvidia.com/v1, kind: ClusterPolicy}, at: spec.devicePlugin.config.default}
      - match: {part: GpuOperatorValues}
        at: devicePlugin.config.default
        let:
          files: >-
            parent.?create.orValue(false) != true ? parent.?name.optFlatMap(name, pluginFiles[?name]).orValue({})
            : !valuesAreLayered && type(parent.?data.orValue(null)) == map ? parent.data : {}
      - match: {part: HelmValues}
        at: config.default
        let:
          files: >-
            chart != 'nvidia-device-plugin' || valuesAreLayered || parent.?name.orValue('') != ''
            || type(parent.?map.orValue(null)) != map ? {} : parent.map
      - match: {apiVersion: v1, kind: Node}
        at: metadata.labels[nvidia.com/device-plugin.config]
        let:
          files: "size(pluginMaps) == 1 ? pluginFiles[?pluginMaps.map(name, name)[0]].orValue({}) : {}"
