# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: lws
description: The pace at which a LeaderWorkerSet replaces its groups.
source: kubernetes-sigs/lws v0.10.0, pkg/webhooks/leaderworkerset_webhook.go
match: {part: LeaderWorkerSetSpec}

functions:
  isPace:
    params: [value]
    body: isAmount(value) && (type(value) != string || amountOf(value) <= 100.0)

rules:
  - id: rollout-amount
    description: A rollout's amounts are numbers of groups, or percentages of them.
    at: rolloutStrategy.rollingUpdateConfiguration.maxUnavailable|maxSurge
    assert: isPace(self)
    message: ${key} is ${toJson(self)}, which is neither a number of groups nor a percentage up to 100%
    help: Write a number without quotes, such as 2, or a percentage, such as 25%.

  - id: rollout-stalled
    description: A rollout must be allowed to take one group away, or to add one.
    at: rolloutStrategy.rollingUpdateConfiguration
    let:
      replicas: double(root.replicas)
      # A percentage is rounded down here, and up for the surge.
      unavailable: "amountOf(self.maxUnavailable) * (type(self.maxUnavailable) == string ? replicas / 100.0 : 1.0)"
    when: replicas > 0.0 && isPace(self.maxUnavailable) && isPace(self.maxSurge)
    assert: unavailable > 0.999999 || amountOf(self.maxSurge) > 0.0
    field: maxUnavailable
    message: maxUnavailable comes to 0 of ${root.replicas} groups, and maxSurge is 0 too
    help: Raise one of them to at least one group.
