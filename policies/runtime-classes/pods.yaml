# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: runtime-classes
description: What a pod must leave to its RuntimeClass.
source: kubernetes/kubernetes, plugin/pkg/admission/runtimeclass
uses: [kubernetes, neighbours]
match: {part: PodSpec}
whereIncomplete: warn

let:
  classesByName: grouped(objects('node.k8s.io', 'RuntimeClass').map(class, [nameOf(class), class]))
  isStoredPod: object.kind == 'Pod' && oldObject != null

functions:
  # Where the set has several of one name, a pod need suit only one.
  classesOf:
    params: [pod]
    body: classesByName[?pod.?runtimeClassName.orValue('')].orValue([])
  unitsByResource:
    params: [amounts]
    body: amounts.transformMap(name, amount, unitsOf(amount))

rules:
  - id: node-selector
    description: A pod's nodeSelector agrees with that of its RuntimeClass.
    at: nodeSelector.*
    when: has(root.runtimeClassName) && size(wanted) > 0 && !isStoredPod
    let:
      wanted: classesOf(root).map(class, class.?scheduling.?nodeSelector[?key].orValue(self))
    assert: self in wanted
    message: the RuntimeClass ${root.runtimeClassName} selects nodes with ${key}=${wanted[0]}, not ${self}
    help: Remove this entry. The server adds the selector of the class.

  - id: overhead
    description: A pod's overhead is that of its RuntimeClass.
    at: overhead
    when: size(self) > 0 && size(classesOf(root)) > 0 && !isStoredPod
    assert: classesOf(root).exists(class, unitsByResource(class.?overhead.?podFixed.orValue({})) == unitsByResource(self))
    message: the overhead is not that of the RuntimeClass ${root.?runtimeClassName.orValue('')}
    help: Remove overhead. The server fills it in from the RuntimeClass.
