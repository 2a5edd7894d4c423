# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: engines
source: https://open-policy-agent.github.io/gatekeeper/website/docs/howto

functions:
  gatekeeperApplies:
    description: Whether a request is one that a constraint's `match` takes.
    params: [wanted, request, target, home]
    body: >-
      cel.bind(place, request.?namespace.orValue(''),
        (size(wanted.?kinds.orValue([])) == 0 || wanted.kinds.exists(each,
          fitsAny(each.?apiGroups.orValue([]), request.kind.group) && fitsAny(each.?kinds.orValue([]), request.kind.kind)))
        && wanted.?scope.orValue('*') in ['*', home == null ? 'Cluster' : 'Namespaced']
        && glob(wanted.?name.orValue('*'), request.name)
        && matchesSelector(wanted.?labelSelector.orValue({}), labelsOf(target))
        && (place == ''
          || place != 'gatekeeper-system'
          && fitsAny(wanted.?namespaces.orValue([]), place)
          && !wanted.?excludedNamespaces.orValue([]).exists(pattern, glob(pattern, place))
          && matchesSelector(wanted.?namespaceSelector.orValue({}), labelsOf(home == null ? target : home))))
  gatekeeperActions:
    params: [spec]
    body: >-
      (spec.?enforcementAction.orValue('deny') == 'scoped'
        ? spec.?scopedEnforcementActions.orValue([])
          .filter(each, each.?enforcementPoints.orValue([]).exists(point, !(point.name in ['audit.gatekeeper.sh', 'gator.gatekeeper.sh'])))
          .map(each, each.action)
        : [spec.?enforcementAction.orValue('deny')])
      .filter(action, action != 'dryrun')

admission:
  - apiVersion: templates.gatekeeper.sh/*
    kind: ConstraintTemplate
    applies: gatekeeperApplies
    policies: >-
      cel.bind(sources,
        dyn(object).spec.targets[0].?code.orValue([]).filter(code, code.engine == 'K8sNativeValidation').map(code, code.source),
        objects('constraints.gatekeeper.sh', dyn(object).spec.crd.spec.names.kind)
          .filter(constraint, size(gatekeeperActions(constraint.?spec.orValue({}))) > 0)
          .map(constraint, size(sources) == 0
            ? dyn({'name': constraint.metadata.name, 'reason': 'Rego is not run'})
            : dyn({
              'name': dyn(constraint.metadata.name),
              'spec': dyn(merge(sources[0], {
                'matchConstraints': dyn(everything(['CREATE', 'UPDATE'])),
                'variables': dyn([
                  {'name': 'anyObject', 'expression': 'object == null ? oldObject : object'},
                  {'name': 'params', 'expression': 'params.?spec.?parameters.orValue(null)'}
                ] + sources[0].?variables.orValue([]))
              })),
              'bindings': dyn([{'validationActions': 'deny' in gatekeeperActions(constraint.?spec.orValue({})) ? ['Deny'] : ['Warn']}]),
              'params': constraint,
              'data': constraint.?spec.?match.orValue({})
            })))
  - apiVersion: constraints.gatekeeper.sh/*
    when: "!lookup('templates.gatekeeper.sh', 'ConstraintTemplate', '', object.kind.lowerAscii()).hasValue()"
    policies: "[{'reason': 'its ConstraintTemplate is not given'}]"
  - apiVersion: mutations.gatekeeper.sh/*
    kind: [Assign, AssignMetadata, AssignImage, ModifySet]
    policies: "[{'reason': 'Gatekeeper\\'s mutations are not applied'}]"
