# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: flux
description: Fields that only some types of Provider and Receiver take.
source: the CRDs of notification-controller 1.9
yieldsTo: [crd]

rules:
  - id: commit-status
    description: Only a provider that sets the status of commits can name that status.
    match: {apiVersion: notification.toolkit.fluxcd.io/v1beta3, kind: Provider}
    at: spec
    when: has(self.commitStatusExpr) && self.type in providerTypes
    assert: self.type in ['github', 'gitlab', 'gitea', 'bitbucket', 'bitbucketserver', 'azuredevops'] || hasCrd
    field: commitStatusExpr
    pointAt: key
    message: a Provider of type ${self.type} takes no commitStatusExpr
    help: Remove it.

  - id: receiver-credentials
    description: A Receiver trusts either a token in a Secret or, with the type generic-oidc, an issuer.
    match: {apiVersion: notification.toolkit.fluxcd.io/*, kind: Receiver}
    at: spec
    let:
      given: "(has(self.secretRef) ? ['secretRef'] : []) + (size(self.?oidcProviders.orValue([])) > 0 ? ['oidcProviders'] : [])"
      needed: "self.type == 'generic-oidc' ? 'oidcProviders' : 'secretRef'"
    when: self.type in receiverTypes && !hasCrd
    cases:
      - assert: needed in given
        field: ${needed}
        message: a Receiver of type ${self.type} needs ${needed}
      - each: given
        assert: item == needed
        field: ${item}
        pointAt: key
        message: a Receiver of type ${self.type} takes no ${item}
        help: Remove it.
