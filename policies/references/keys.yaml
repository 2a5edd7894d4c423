# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: references
description: Keys that a ConfigMap or Secret of the set does not have.
source: kubernetes/kubernetes, pkg/kubelet/kubelet_pods.go and pkg/volume

let:
  configMapKeys: keysByIdentity(objects('', 'ConfigMap'))
  secretKeys: keysByIdentity(objects('', 'Secret'))

functions:
  keysByIdentity:
    params: [holders]
    body: grouped(holders.map(holder, [namespaceOf(holder) + '/' + nameOf(holder), keysOf(dyn(holder))]))
  # Null where something else writes keys. An empty object is there to be filled.
  keysOf:
    params: [holder]
    body: >-
      cel.bind(keys, merge(merge(mapIn(holder.?data), mapIn(holder.?stringData)), mapIn(holder.?binaryData)),
        size(keys) == 0 || holder.?type.orValue('') == 'kubernetes.io/service-account-token'
        || merge(mapIn(holder.?metadata.?annotations), mapIn(holder.?metadata.?labels))
          .exists(name, name.matches('inject|replicat|reflect|generat'))
        ? null : keys.map(name, name))

rules:
  - id: absent-key
    description: A pod reads only keys that its ConfigMap or Secret has, or it cannot start.
    severity: warning
    match: {part: ConfigSource}
    at: [key, items.*.key]
    let:
      name: textIn(dyn(root).?name, textIn(dyn(root).?secretName, ''))
      variants: >-
        (targetKind == 'Secret' ? secretKeys : configMapKeys)[?ownNamespace + '/' + name].orValue([])
        + madeIn(targetKind, ownNamespace)[?name].orValue([])
    when: size(variants) > 0 && isConfigKey(self)
    assert: variants.exists(keys, keys == null || self in keys)
    message: the ${targetKind} ${name} has no key "${self}"${suggestion(self, variants[0])}
    help: "Add the key, name one that it has, or set optional: true."
