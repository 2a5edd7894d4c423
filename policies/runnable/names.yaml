# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: runnable
description: Names that the server takes, but that are too long for what a controller makes from them.
source: kubernetes/kubernetes, pkg/controller

rules:
  - id: stateful-set-name
    description: The pods of a StatefulSet carry its name and a hash in one label, which holds 63 characters.
    source: kubernetes/kubernetes, pkg/controller/history/controller_history.go
    match: {apiVersion: apps/v1, kind: StatefulSet}
    at: metadata.name
    assert: size(self) <= 52
    message: >-
      ${self} has ${size(self)} characters, so that with a hash of up to 10 it does not fit
      the controller-revision-hash label of its pods
    help: Shorten the name to 52 characters, or the pods are refused.
    cases:
      - when: size(self) > 55
      # The hash is a 32-bit number in decimal, which now and then is short enough.
      - {when: size(self) <= 55, severity: warning}

  - id: indexed-cron-job-name
    description: The pods of a CronJob's Indexed Jobs have the host names NAME-MINUTE-INDEX, which hold 63 characters.
    source: kubernetes/kubernetes, pkg/controller/cronjob and pkg/apis/batch/validation
    match: {apiVersion: batch/v1, kind: CronJob}
    at: metadata.name
    let:
      job: object.?spec.?jobTemplate.?spec
      # A dash, the eight digits of the minutes since 1970, a dash and the last index.
      most: 53 - size(string(job.?completions.orValue(1) - 1))
    when: job.?completionMode.orValue('') == 'Indexed'
    assert: size(self) <= most
    yieldsTo: [kubernetes/name-length]
    message: ${self} has ${size(self)} characters, which leaves its Jobs no room for the index of their pods
    help: Shorten the name to ${most} characters, or the Jobs are refused.

  - id: hostname-as-fqdn
    description: With setHostnameAsFQDN, a pod's full DNS name is its host name, for which Linux has 64 characters.
    source: kubernetes/kubernetes, pkg/kubelet/util/util.go
    # The cluster's domain is taken to be cluster.local.
    severity: warning
    match: {part: PodSpec}
    whereIncomplete: skip
    at: setHostnameAsFQDN
    let:
      isStateful: object.kind == 'StatefulSet'
      host: "isStateful ? nameOf(object) + '-0' : root.?hostname.orValue(object.kind == 'Pod' ? nameOf(object) : '')"
      subdomain: "isStateful ? dyn(object).spec.?serviceName.orValue('') : root.?subdomain.orValue('')"
      fullName: "[host, subdomain, ownNamespace, 'svc.cluster.local'].join('.')"
    when: self && host != '' && subdomain != ''
    assert: size(fullName) <= 64
    message: the host name ${fullName} has ${size(fullName)} characters, and the pod cannot start with more than 64
    help: Shorten one of its parts, or remove setHostnameAsFQDN.
