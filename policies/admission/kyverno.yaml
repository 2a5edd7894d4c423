# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: engines
source: https://kyverno.io/docs/policy-types/

params:
  kyvernoExempts:
    description: The namespaces that Kyverno is set up to leave alone.
    default: [kube-system, kyverno]

functions:
  kyvernoTakes:
    description: Whether a request is one that a filter of a rule names. One on who asks takes none.
    params: [filter, request, target, home]
    body: >-
      cel.bind(wanted, filter.?resources.orValue({}),
        !['subjects', 'roles', 'clusterRoles'].exists(name, size(filter[?name].orValue([])) > 0)
        && (size(wanted.?kinds.orValue([])) == 0 || wanted.kinds.exists(kind,
          [
            request.kind.kind,
            request.kind.version + '/' + request.kind.kind,
            request.kind.group + '/' + request.kind.version + '/' + request.kind.kind
          ][?size(kind.split('/')) - 1].optMap(spelt, glob(kind, spelt)).orValue(false)))
        && fitsAny(wanted.?names.orValue([]) + wanted.?name.optMap(name, [name]).orValue([]), request.name)
        && fitsAny(wanted.?namespaces.orValue([]), request.?namespace.orValue(''))
        && fitsAny(wanted.?operations.orValue([]), request.operation)
        && wanted.?annotations.orValue({}).all(name, pattern,
          target.?metadata.?annotations[?name].optMap(text, glob(pattern, text)).orValue(false))
        && wanted.?selector.?matchLabels.orValue({}).all(name, pattern,
          labelsOf(target).exists(label, text, glob(name, label) && glob(pattern, text)))
        && matchesSelector(without(wanted.?selector.orValue({}), ['matchLabels']), labelsOf(target))
        && selectsNamespace(wanted.?namespaceSelector.orValue({}), target, home))
  kyvernoMatches:
    params: [block, request, target, home]
    body: >-
      size(block.?any.orValue([])) > 0 ? block.any.exists(filter, kyvernoTakes(filter, request, target, home))
      : size(block.?all.orValue([])) > 0 ? block.all.all(filter, kyvernoTakes(filter, request, target, home))
      : size(block.?resources.orValue({})) > 0 && kyvernoTakes(block, request, target, home)
  kyvernoApplies:
    params: [data, request, target, home]
    body: >-
      !(request.?namespace.orValue('') in data.exempt)
      && data.namespace in ['', request.?namespace.orValue('')]
      && data.?matches.orValue([]).all(block, kyvernoMatches(block, request, target, home))
      && !data.?excluded.orValue([]).exists(block, kyvernoMatches(block, request, target, home))
  kyvernoData:
    params: [policy]
    body: >-
      {
        'exempt': dyn(params.kyvernoExempts),
        'namespace': dyn(policy.kind in ['Policy', 'NamespacedValidatingPolicy'] ? policy.metadata.?namespace.orValue('default') : '')
      }
  asksWho:
    params: [block]
    body: toJson(block).matches(r'"(subjects|roles|clusterRoles)":\[[^\]]')
  kyvernoScopes:
    description: Where each action of a rule holds. The first override that fits a namespace counts.
    params: [spec, rule]
    body: >-
      cel.bind(overrides,
        rule.validate.?failureActionOverrides.or(spec.?validationFailureActionOverrides).orValue([]),
        cel.bind(blocks, overrides.map(each, {'resources': without(each, ['action'])}),
          overrides.transformList(i, each, {'action': each.action, 'within': [blocks[i]], 'without': blocks.slice(0, i)})
          + [{
            'action': rule.validate.?failureAction.or(spec.?validationFailureAction).orValue('Audit'),
            'within': [], 'without': blocks
          }]))
  kyvernoExceptions:
    description: The spec of each exception to a rule.
    params: [policy, rule]
    body: >-
      objects('kyverno.io', 'PolicyException')
        .filter(exception, mappingsIn(specOf(exception).?exceptions).exists(named,
          named.?policyName.orValue('') == (policy.kind == 'Policy' ? namespaceOf(policy) + '/' : '') + nameOf(policy)
          && named.?ruleNames.orValue([]).exists(pattern, glob(pattern, rule.name))))
        .map(exception, exception.spec)
  kyvernoRule:
    params: [policy, rule, scope]
    body: >-
      cel.bind(excluded, [rule.?exclude.orValue({})] + kyvernoExceptions(policy, rule).map(each, each.?match.orValue({})), {
        'spec': {
          'matchConstraints': everything(
            toJson(rule.match).contains('"DELETE"') ? ['CREATE', 'UPDATE', 'DELETE'] : ['CREATE', 'UPDATE']),
          'failurePolicy': policy.spec.?webhookConfiguration.?failurePolicy.or(policy.spec.?failurePolicy).orValue('Fail'),
          'matchConditions': rule.?celPreconditions.orValue([])
            .transformList(number, each, merge(each, {'name': 'condition-' + string(number)})),
          'variables': rule.validate.cel.?variables.orValue([]),
          'validations': rule.validate.cel.?expressions.orValue([]).map(each, merge({?'message': rule.validate.?message}, each)),
          ?'paramKind': rule.validate.cel.?paramKind
        },
        'bindings': [{
          'validationActions': scope.action.lowerAscii() == 'enforce' ? ['Deny'] : ['Warn'],
          ?'paramRef': rule.validate.cel.?paramRef
        }],
        'data': merge(kyvernoData(policy), {'matches': [rule.match] + scope.within, 'excluded': excluded + scope.without}),
        'doubt': asksWho(excluded) ? 'The rule spares some users, and only a cluster knows who asks.' : '',
        'unapplied': unappliedMutations
      })
  unless:
    description: The match condition that holds unless all of these do.
    params: [conditions]
    body: >-
      {'name': 'exception', 'expression': '!(' + (conditions.map(each, '(' + each.expression + '\n)') + ['true']).join(' && ') + ')'}

admission:
  - apiVersion: policies.kyverno.io/*
    kind: [ValidatingPolicy, NamespacedValidatingPolicy]
    when: >-
      dyn(object).?spec.?evaluation.?admission.?enabled.orValue(true)
      && dyn(object).?spec.?evaluation.?mode.orValue('Kubernetes') == 'Kubernetes'
    applies: kyvernoApplies
    policies: >-
      cel.bind(spec, dyn(object).spec, [{
        'spec': dyn(merge(spec, {'matchConditions': spec.?matchConditions.orValue([])
          + objects('policies.kyverno.io', 'PolicyException')
            .filter(exception, exception.?spec.?policyRefs.orValue([]).exists(named,
              named.?name.orValue('') == object.metadata.name && named.?kind.orValue('') == object.kind))
            .filter(exception, !has(exception.spec.images) && !has(exception.spec.allowedValues))
            .transformList(number, exception,
              merge(unless(exception.spec.?matchConditions.orValue([])), {'name': 'exception-' + string(number)}))})),
        'bindings': dyn([{'validationActions': 'Deny' in spec.?validationActions.orValue(['Deny']) ? ['Deny'] : ['Warn']}]),
        'data': dyn(kyvernoData(object)),
        'unapplied': unappliedMutations
      }])
  - apiVersion: kyverno.io/*
    kind: [ClusterPolicy, Policy]
    when: dyn(object).?spec.?admission.orValue(true)
    applies: kyvernoApplies
    policies: >-
      dyn(object).?spec.?rules.orValue([]).map(rule,
        !rule.?validate.?cel.hasValue() ? [{'reason': 'its rules that are no validations in CEL are not run'}]
        : has(rule.preconditions) || has(rule.context) ? [{'reason': 'its rules with a context or preconditions are not run'}]
        : (asksWho(rule.match) ? [{'reason': 'only a cluster knows who asks'}] : [])
          + (kyvernoExceptions(dyn(object), rule).exists(each, has(each.conditions))
            ? [{'reason': 'the conditions of its exceptions are not run, so all that they match is spared'}] : [])
          + kyvernoScopes(dyn(object).spec, rule).map(scope, kyvernoRule(dyn(object), rule, scope))).flatten()
  - apiVersion: policies.kyverno.io/*
    kind: [MutatingPolicy, NamespacedMutatingPolicy, ImageValidatingPolicy, NamespacedImageValidatingPolicy]
    policies: "[{'reason': 'Kyverno\\'s policies of this kind are not run'}]"
