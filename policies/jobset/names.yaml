# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: jobset
description: The names of the Jobs, pods and Service that are made from a JobSet.
source: kubernetes-sigs/jobset v0.12.0, pkg/webhooks/jobset_webhook.go
match: {apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet}

let:
  # The server appends five letters or digits to a generateName.
  storedName: "jobSetName != '' ? jobSetName : object.metadata.?generateName.orValue('') + 'xxxxx'"

rules:
  - id: generated-name
    description: Jobs and pods are named after the JobSet and the replicated job, and each name is a DNS-1035 label.
    at: spec.replicatedJobs.*
    let:
      lastJob: "[storedName, self.name, string(self.replicas - 1)].join('-')"
      job: self.template.?spec.orValue({})
      namesPods: job.?completionMode.orValue('') == 'Indexed' && has(job.completions)
      longest: "namesPods ? lastJob + '-' + string(job.completions - 1) + '-xxxxx' : lastJob"
    assert: is1035Label(longest)
    field: name
    message: >-
      the last ${namesPods ? 'pod' : 'Job'} would be named "${longest}", which
      ${size(longest) > 63 ? 'has ' + string(size(longest)) + ' characters, and at most 63 are allowed' : 'is not a DNS-1035 label'}
    help: >-
      ${size(longest) > 63 ? 'Shorten the name of the JobSet or of the replicated job by ' + string(size(longest) - 63) + '.'
      : 'Use lower-case letters, digits and dashes in both names, and start that of the JobSet with a letter.'}

  - id: label-name
    description: A subdomain names a Service, and a group's name has the same syntax.
    at: [spec.network.subdomain, spec.replicatedJobs.*.groupName]
    assert: is1035Label(self) || self == '' && key == null
    message: '"${self}" is not a DNS-1035 label'
    help: Use at most 63 lower-case letters, digits and dashes. Start with a letter, and end with a letter or digit.

  - id: managed-by
    description: The controller of a JobSet is named by a domain and a path.
    at: spec.managedBy
    assert: >-
      size(self) <= 63 && isSubdomain(self.split('/')[0]) && self.matches("^[^/]+/[-A-Za-z0-9/._~%!$&'()*+,;=:]+$")
    message: '"${self}" cannot name a controller'
    help: Use at most 63 characters in the form of kueue.x-k8s.io/multikueue.

  - id: coordinator-address
    description: The coordinator's address is put into a label of every pod.
    at: spec.coordinator
    let:
      subdomain: parent.?network.?subdomain.orValue('')
      address: >-
        [storedName, self.replicatedJob, string(self.?jobIndex.orValue(0)), string(self.?podIndex.orValue(0))].join('-')
        + '.' + (subdomain == '' ? storedName : subdomain)
    assert: size(address) <= 63
    message: the coordinator's address "${address}" has ${size(address)} characters, but a label's value has at most 63
    help: Set a short spec.network.subdomain, or shorten the name of the JobSet.
