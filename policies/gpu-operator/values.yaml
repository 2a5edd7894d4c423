# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: gpu-operator
description: The values of the GPU Operator's chart, most of which it copies into the ClusterPolicy.
source: NVIDIA/gpu-operator v26.7.0, deployments/gpu-operator/{values.yaml,templates/clusterpolicy.yaml,templates/validations.yaml}
match: {part: GpuOperatorValues}

parts:
  HelmValues:
    - files:
        - gpu-operator/*values*.y*ml
        - nvidia-gpu-operator/*values*.y*ml
        - gpu-operator[-_.]*values*.y*ml
        - nvidia-gpu-operator[-_.]*values*.y*ml
        - values[-_.]gpu-operator*.y*ml
      when: type(self) == map && !('apiVersion' in self)
      let: {chart: "'gpu-operator'", valuesAreLayered: "true"}

  GpuOperatorValues:
    - {part: HelmValues, when: chart == 'gpu-operator' && !('gpu-operator' in self)}
    # As a dependency of another chart, whose own values then lie under these.
    - {part: HelmValues, at: gpu-operator, when: type(self) == map, let: {valuesAreLayered: "true"}}

let:
  choicesOfValues: >-
    {'mig.strategy': ['none', 'single', 'mixed'], 'driver.kernelModuleType': ['auto', 'open', 'proprietary'],
    'daemonsets.updateStrategy': ['RollingUpdate', 'OnDelete'], 'ccManager.defaultMode': ['on', 'off', 'devtools'],
    'sandboxWorkloads.defaultWorkload': ['container', 'vm-passthrough', 'vm-vgpu'], 'sandboxWorkloads.mode': ['kubevirt', 'kata']}

functions:
  # Values have no schema, so any step may hold what is no mapping.
  valueAt:
    params: [values, section, name]
    body: "type(values[?section].orValue(null)) == map ? values[section][?name].orValue(null) : null"

rules:
  - id: value-choice
    description: The chart copies these values into the ClusterPolicy, whose CRD takes only some.
    let:
      choices: choicesOfValues[name]
    when: valueAt(root, 'clusterPolicy', 'deployCR') != false && !isPlaceholder(self) && self != ''
    assert: self in choices
    message: >-
      ${name} is ${toJson(self)}, which the ClusterPolicy refuses${type(self) == string ? didYouMean(self, choices) : ''}
    help: Use one of ${choices.map(choice, toJson(choice)).join(', ')}.
    cases:
      - {at: mig.strategy, let: {name: "'mig.strategy'"}}
      - {at: driver.kernelModuleType, let: {name: "'driver.kernelModuleType'"}}
      - {at: daemonsets.updateStrategy, let: {name: "'daemonsets.updateStrategy'"}}
      - {at: sandboxWorkloads.defaultWorkload, let: {name: "'sandboxWorkloads.defaultWorkload'"}}
      - {at: sandboxWorkloads.mode, let: {name: "'sandboxWorkloads.mode'"}}
      - {at: ccManager.defaultMode, let: {name: "'ccManager.defaultMode'"}}
      - match: {part: ArgoSource}
        at: helm.parameters.*.value
        let: {name: "parent.?name.orValue('')"}
        when: >-
          chart == 'gpu-operator' && name in choicesOfValues && self != '' && !self.contains('$') && !isPlaceholder(self)
          && !('clusterPolicy.deployCR' in byField(root.helm.parameters, 'name'))
      - at: migManager.config.default
        let: {name: "'migManager.config.default'", choices: "['all-disabled', '']"}
        help: Leave it out, and pick a layout for each node with the label nvidia.com/mig.config.

  # The chart writes a scalar without quotes, so "true" and "2" become what they look like.
  - id: value-type
    description: The chart copies these values into fields of the ClusterPolicy that take one type.
    when: valueAt(root, 'clusterPolicy', 'deployCR') != false && !isPlaceholder(self) && self != ''
    cases:
      - at:
          - driver|toolkit|devicePlugin|dcgm|dcgmExporter|gfd|migManager|nodeStatusExporter|cdi|psa.enabled
          - driver.rdma.enabled
          - driver.upgradePolicy.autoUpgrade
        assert: type(self) == bool || type(self) == string && self.matches('(?i)^(true|false|yes|no|on|off|y|n|null|~)$') || self == 0
        message: ${path} is ${toJson(self)}, but must be true or false
        help: Write true or false.
      - at: [driver.upgradePolicy.maxParallelUpgrades, driver.upgradePolicy.waitForCompletion|gpuPodDeletion|drain.timeoutSeconds]
        assert: "type(self) in [int, double] ? self >= 0 : type(self) == string && self.matches('^[0-9]+$')"
        message: ${path} is ${toJson(self)}, but must be a whole number of 0 or more
        help: Write it without a unit. 0 means no limit.
      - at: driver|toolkit|devicePlugin|dcgm|dcgmExporter|gfd|migManager|nodeStatusExporter|validator.imagePullSecrets
        assert: self == {} || isListOf(string, self)
        message: ${path} must be a list of names
        help: "Write it as [my-secret]. Unlike a pod's, these entries are no mappings with a name."
      - at: daemonsets.tolerations
        assert: self == {} || isListOf(map, self)
        message: ${path} must be a list of tolerations
        help: Put a dash before each.

  - id: value-variables
    description: The variables of an operand are a list of names and string values.
    at:
      - driver|toolkit|devicePlugin|dcgm|dcgmExporter|gfd|migManager|validator|gds|gdrcopy.env
      - driver.manager.env
      - validator.plugin|cuda|driver|toolkit.env
    cases:
      - assert: type(self) == list || self == {} || isPlaceholder(self)
        message: ${path} must be a list
        help: "Write each variable as - {name: NAME, value: \"text\"}."
      - when: type(self) == list
        each: self.transformList(index, variable, type(variable) == map && variable.?value.orValue(null) != null, index)
        assert: type(self[item].value) == string
        field: "[${item}].value"
        message: the value of a variable must be a string, not ${toJson(self[item].value)}
        help: Put it in quotes.

  - id: value-conflict
    description: The chart refuses to render some combinations of values.
    cases:
      - at: cdi.nriPluginEnabled
        when: self == true
        assert: valueAt(root, 'cdi', 'enabled') != false && valueAt(root, 'toolkit', 'enabled') != false
        message: the NRI plugin needs both CDI and the container toolkit, so the chart does not render
        help: Leave cdi.enabled and toolkit.enabled on, or turn the plugin off.
      - at: gpuCluster.deployCR
        when: self == true
        let:
          policy: valueAt(root, 'clusterPolicy', 'deployCR')
        assert: policy == false || isPlaceholder(policy) || policy == null && valuesAreLayered
        message: the chart deploys a GPUCluster or a ClusterPolicy, never both
        help: Set clusterPolicy.deployCR to false.
      - at: gpuCluster.deployCR
        when: self == true && !valuesAreLayered && valueAt(root, 'driver', 'enabled') in [null, true]
        assert: "!(root.?driver.?nvidiaDriverCRD.?enabled.orValue(false) in [null, false])"
        message: a GPUCluster gets its driver from an NVIDIADriver, so the chart does not render
        help: Set driver.nvidiaDriverCRD.enabled to true, or driver.enabled to false.
      - at: devicePlugin.config
        requires: {gpu-operator: ">=26.7.0"}
        when: type(self) == map && self.?create.orValue(false) == true && !valuesAreLayered
        each: "['name', 'data']"
        assert: "!(self[?item].orValue(null) in [null, '', {}])"
        field: ${item}
        message: devicePlugin.config.create needs ${item}
        help: Give the ConfigMap's name and its data, or create it yourself.

  - id: value-version-number
    description: YAML reads a version with one dot as a number, and drops its trailing zeros.
    severity: warning
    at: driver.version
    assert: type(self) != double
    message: the driver's version is read as the number ${toJson(self)}
    help: Put it in quotes.

  - id: value-misspelt
    description: Helm ignores a value that its chart does not read.
    severity: warning
    when: type(self) == map
    each: self.filter(name, !(name in known))
    assert: "!nearest(item, known).hasValue()"
    field: "[${item}]"
    pointAt: key
    message: the chart ignores "${item}"${didYouMean(item, known)}
    help: Correct the name.
    cases:
      - let:
          known: >-
            sections + ['platform', 'nfd', 'node-feature-discovery', 'clusterPolicy', 'gpuCluster', 'draDriver', 'extraObjects',
            'nameOverride', 'fullnameOverride', 'global']
      - at: driver|toolkit|devicePlugin|dcgm|dcgmExporter|gfd|mig|migManager|cdi|gds|gdrcopy|nfd
        let:
          known: >-
            ['enabled', 'repository', 'image', 'version', 'imagePullPolicy', 'imagePullSecrets', 'resources', 'config', 'strategy',
            'kernelModuleType', 'kernelModuleConfig', 'usePrecompiled', 'upgradePolicy', 'nvidiaDriverCRD', 'serviceMonitor',
            'nriPluginEnabled']
      - at: driver.upgradePolicy
        let:
          known: "['autoUpgrade', 'maxParallelUpgrades', 'maxUnavailable', 'waitForCompletion', 'gpuPodDeletion', 'drain']"
        assert: item != 'podDeletion' && !nearest(item, known).hasValue()
        message: >-
          the chart ignores "${item}"${item == 'podDeletion' ? '; it is called gpuPodDeletion here' : didYouMean(item, known)}
