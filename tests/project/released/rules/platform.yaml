apiVersion: policycheck/v1
kind: Policy
name: platform
params: {most: 3}
rules:
  - id: replica-cap
    description: A workload has few replicas.
    match: {apiVersion: apps/v1, kind: Deployment}
    at: spec.replicas
    assert: self <= params.most
    message: ${self} replicas are more than ${params.most}
    help: Lower it.
  - id: labelled
    description: A Deployment names its team.
    severity: warning
    match: {kind: Deployment}
    at: metadata
    schema: {required: [labels]}
  - id: no-latest
    description: An image is pinned.
    match: {part: Container}
    at: image
    assert: "!self.endsWith(':latest')"
