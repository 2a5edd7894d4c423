# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: jobset
description: Fields that the JobSet release in use does not have yet.
source: kubernetes-sigs/jobset, config/components/crd/bases at each release from v0.5.0 to v0.12.0
match: {part: JobSetSpec}

rules:
  - id: field-too-new
    description: A release refuses or drops what a later one added.
    let:
      isWritten: "true"
    when: "'jobset' in versions && isWritten"
    assert: inRange(versions.jobset, '>=' + since + '.0-0')
    message: >-
      ${path}${type(self) == string ? ' "' + self + '"' : ''} came with JobSet ${since}, but the controller is ${versions.jobset}
    help: Upgrade JobSet and its CRD first, or remove the field.
    cases:
      - {at: [coordinator, failurePolicy.rules], let: {since: "'0.6'"}}
      - at: failurePolicy.restartStrategy
        let: {isWritten: self != 'Recreate', since: "self == 'InPlaceRestart' ? '0.11' : '0.7'"}
      - {at: replicatedJobs.*.dependsOn, let: {since: "'0.8'"}}
      - {at: replicatedJobs.*.groupName, let: {isWritten: self != 'default', since: "'0.9'"}}
      - {at: failurePolicy.rules.*.onJobFailureMessagePatterns, let: {since: "'0.10'"}}
      - {at: volumeClaimPolicies, let: {since: "'0.11'"}}
      - {at: failurePolicy.rules.*.action, let: {isWritten: self in jobActions, since: "'0.12'"}}
