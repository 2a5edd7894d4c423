# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: gpu-operator
description: The ConfigMap of MIG layouts that a ClusterPolicy names, and the layouts that nodes pick from it.
source: NVIDIA/gpu-operator v26.7.0, controllers/object_controls.go; NVIDIA/mig-parted v0.15.0

let:
  migMapNames: objects('nvidia.com', 'ClusterPolicy').map(p, p.?spec.?migManager.?config.?name.orValue('')).filter(name, name != '')
  operatorNamespaces: >-
    objects('apps', 'Deployment')
      .filter(d, d.?spec.?template.?spec.?containers.orValue([]).exists(c, isOperatorContainer(c)))
      .map(d, d.?metadata.?namespace.orValue(''))
  migMaps: "size(migMapNames) == 0 ? [] : objects('', 'ConfigMap').filter(configMap, isNamedMigMap(configMap))"
  # The layouts of each of them that has any. One that has none is reported itself.
  migLayouts: >-
    migMaps.map(configMap, parseYaml(configMap.?data[?'config.yaml'].orValue('')).orValue(null))
      .filter(file, isMigFile(file) && type(file['mig-configs']) == map)
      .map(file, file['mig-configs'])

functions:
  # A namesake is told apart only where the files show that the operator runs in another namespace.
  isBesideOperator:
    params: [configMap]
    body: >-
      !has(configMap.metadata.namespace) || size(operatorNamespaces) == 0
      || operatorNamespaces.exists(ns, ns in ['', configMap.metadata.namespace])
  isNamedMigMap:
    params: [configMap]
    body: nameOf(configMap) in migMapNames && isBesideOperator(configMap)

rules:
  - id: mig-config-key
    description: The MIG manager reads its layouts from the key config.yaml.
    match: {apiVersion: v1, kind: ConfigMap}
    when: size(migMapNames) > 0 && isNamedMigMap(self)
    assert: "'config.yaml' in self.?data.orValue({}) || 'config.yaml' in self.?binaryData.orValue({})"
    field: data
    message: a ClusterPolicy takes its MIG layouts from this ConfigMap, but it has no key config.yaml
    help: Put the layouts under data["config.yaml"].

  - id: mig-layout-unknown
    description: With a ConfigMap of its own, a cluster has only the MIG layouts in it.
    match: {apiVersion: v1, kind: Node}
    at: metadata.labels[nvidia.com/mig.config]
    when: self != '' && size(migLayouts) > 0
    assert: migLayouts.exists(layouts, self in layouts)
    message: the ConfigMap "${nameOf(migMaps[0])}" has no MIG layout "${self}"
    help: >-
      ${nearest(self, migLayouts[0].map(name, name)).optMap(name, 'Did you mean "' + name + '"? ').orValue('')}Pick
      one of its mig-configs, or add this layout there: the ConfigMap replaces the generated ones.
