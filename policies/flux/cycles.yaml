# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: flux
description: Kustomizations or HelmReleases that wait for each other.
source: the API references of Flux 2.9, on dependsOn
match:
  - {apiVersion: kustomize.toolkit.fluxcd.io/*, kind: Kustomization}
  - {apiVersion: helm.toolkit.fluxcd.io/*, kind: HelmRelease}

let:
  kustomizationGraph: core(graphOf(objects('kustomize.toolkit.fluxcd.io', 'Kustomization')))
  releaseGraph: core(graphOf(objects('helm.toolkit.fluxcd.io', 'HelmRelease')))

functions:
  # An absent namespace is not known yet, so it equals no written one.
  idOf:
    params: [named, space]
    body: >-
      cel.bind(found, named.?namespace.orValue(space), (found == '' ? '' : found + '/') + named.?name.orValue(''))
  # A readyExpr replaces the wait for readiness, and may hold at once.
  nodeOf:
    params: [resource]
    body: >-
      {
        'id': idOf(resource.?metadata.orValue({}), ''),
        'needs': resource.?spec.?dependsOn.orValue([]).filter(other, !has(other.readyExpr))
          .map(other, idOf(other, resource.?metadata.?namespace.orValue('')))
      }
  graphOf:
    description: The ids that each id waits for. An id that two objects define differently is left out.
    params: [resources]
    body: >-
      cel.bind(nodes, resources.map(resource, nodeOf(resource)),
      cel.bind(byId, byField(nodes, 'id'),
      cel.bind(disputed, byField(nodes.filter(node, node != byId[node.id]), 'id'),
        byId.transformMap(id, node, !(id in disputed), node.needs))))
  withoutLeaves:
    params: [graph]
    body: graph.transformMap(id, needs, needs.exists(other, other in graph), needs.filter(other, other in graph))
  core:
    description: The graph without its lowest layers, where no cycle can lie. Of most graphs nothing is left to search.
    params: [graph]
    body: withoutLeaves(withoutLeaves(withoutLeaves(withoutLeaves(withoutLeaves(withoutLeaves(graph))))))
  advance:
    description: Takes each walk one step further, keeping one for each id, unless one has reached the goal.
    params: [graph, goal, walks]
    body: >-
      goal in walks ? walks : byField(walks.transformList(id, walk,
        graph[?id].orValue([]).map(next, {'id': next, 'trail': walk.trail + [next]})).flatten(), 'id')
  advanceThrice:
    params: [graph, goal, walks]
    body: advance(graph, goal, advance(graph, goal, advance(graph, goal, walks)))

rules:
  - id: dependency-cycle
    description: Objects that wait for each other never start. Cycles of up to seven are found.
    at: spec.dependsOn.*
    let:
      graph: "object.kind == 'HelmRelease' ? releaseGraph : kustomizationGraph"
      own: idOf(object.?metadata.orValue({}), '')
      needed: idOf(self, ownNamespace)
      start: "{needed: {'id': needed, 'trail': [own, needed]}}"
      walks: advanceThrice(graph, own, advanceThrice(graph, own, start))
    when: "!has(self.readyExpr)"
    field: name
    cases:
      - assert: needed != own
        message: the ${object.kind} depends on itself, so it never starts
        help: Remove this entry, or give it the namespace of the ${object.kind} that is meant.
      - assert: needed == own || !(own in graph && needed in graph && own in walks)
        message: "these wait for each other, so none starts: ${walks[own].trail.join(' -> ')}"
        help: Remove one of these dependencies.
