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
        && matchesSelector(wanted.?selector.orValue({}), labelsOf(target))
        && (home == null || matchesSelector(wanted.?namespaceSelector.orValue({}), labelsOf(home))))
  kyvernoMatches:
    params: [block, request, target, home]
    body: >-
      has(block.any) ? block.any.exists(filter, kyvernoTakes(filter, request, target, home))
      : has(block.all) ? block.all.all(filter, kyvernoTakes(filter, request, target, home))
      : size(block) > 0 && kyvernoTakes(block, request, target, home)
  kyvernoApplies:
    params: [data, request, target, home]
    body: >-
      !(request.?namespace.orValue('') in data.exempt)
      && data.namespace in ['', request.?namespace.orValue('')]
      && (!has(data.match) || kyvernoMatches(data.match, request, target, home))
      && !data.?excluded.orValue([]).exists(block, kyvernoMatches(block, request, target, home)
        || target.?metadata.?ownerReferences.orValue([]).exists(owner, kyvernoMatches(block,
          merge(request, {'name': owner.name, 'kind': dyn(merge(request.kind, {'kind': owner.kind}))}), target, home)))
  kyvernoData:
    params: [policy]
    body: >-
      {
        'exempt': dyn(params.kyvernoExempts),
        'namespace': dyn(policy.kind in ['Policy', 'NamespacedValidatingPolicy'] ? policy.metadata.?namespace.orValue('default') : '')
      }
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
            .transformList(number, exception,
              merge(unless(exception.spec.?matchConditions.orValue([])), {'name': 'exception-' + string(number)}))})),
        'bindings': dyn([{'validationActions': 'Deny' in spec.?validationActions.orValue(['Deny']) ? ['Deny'] : ['Warn']}]),
        'data': dyn(kyvernoData(object))
      }])
  - apiVersion: kyverno.io/*
    kind: [ClusterPolicy, Policy]
    when: dyn(object).?spec.?admission.orValue(true)
    applies: kyvernoApplies
    policies: >-
      cel.bind(spec, dyn(object).spec, spec.?rules.orValue([]).map(rule,
        !rule.?validate.?cel.hasValue() || has(rule.preconditions) || has(rule.context)
        ? dyn({'reason': 'of its rules, only those in CEL alone are run'})
        : dyn({
          'spec': dyn({
            'matchConstraints': dyn(everything(
              toJson(rule.match).contains('"DELETE"') ? ['CREATE', 'UPDATE', 'DELETE'] : ['CREATE', 'UPDATE'])),
            'failurePolicy': dyn(spec.?failurePolicy.orValue('Fail')),
            'matchConditions': dyn(rule.?celPreconditions.orValue([])),
            'variables': dyn(rule.validate.cel.?variables.orValue([])),
            'validations': dyn(rule.validate.cel.?expressions.orValue([]).map(each,
              merge({?'message': rule.validate.?message}, each))),
            ?'paramKind': rule.validate.cel.?paramKind
          }),
          'bindings': dyn([{
            'validationActions': dyn(rule.validate.?failureAction.or(spec.?validationFailureAction)
              .orValue('Audit').lowerAscii() == 'enforce' ? ['Deny'] : ['Warn']),
            ?'paramRef': rule.validate.cel.?paramRef
          }]),
          'data': dyn(merge(kyvernoData(object), {
            'match': rule.match,
            'excluded': dyn([rule.?exclude.orValue({})] + objects('kyverno.io', 'PolicyException')
              .filter(exception, exception.?spec.?exceptions.orValue([]).exists(named,
                named.?policyName.orValue('').endsWith(object.metadata.name) && fitsAny(named.?ruleNames.orValue([]), rule.name)))
              .map(exception, exception.spec.?match.orValue({})))
          }))
        })))
  - apiVersion: policies.kyverno.io/*
    kind: [MutatingPolicy, NamespacedMutatingPolicy, ImageValidatingPolicy, NamespacedImageValidatingPolicy]
    policies: "[{'reason': 'Kyverno\\'s policies of this kind are not run'}]"
