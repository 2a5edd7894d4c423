# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubernetes
description: The names, deadline and DNS settings of a pod.
source: kubernetes/kubernetes, pkg/apis/core/validation/validation.go
match: {part: [PodSpec, KeptPodSpec]}
whereIncomplete: warn

rules:
  - id: pod-reference-name
    description: A pod refers to its account, node and classes by names that they could have.
    at: serviceAccountName|nodeName|priorityClassName|runtimeClassName
    assert: isSubdomain(self) || self == '' && key != 'runtimeClassName'
    message: '"${self}" is not a valid ${key}'
    help: Use lower-case letters, digits, dashes and dots, with a letter or digit at each end.

  - id: pod-hostname
    description: A pod's host name and subdomain are DNS labels.
    at: hostname|subdomain
    # A StatefulSet overwrites both.
    when: self != '' && object.kind != 'StatefulSet' && !isMerged
    assert: isLabel(self)
    message: '"${self}" is not a valid ${key}'
    help: Use at most 63 lower-case letters, digits and dashes, with no dots and no dash at either end.

  - id: pod-deadline
    description: A pod's deadline is a positive number of seconds that fits in 32 bits.
    at: activeDeadlineSeconds
    assert: self >= 1 && self <= 2147483647
    message: ${path} is ${self}, but must lie between 1 and 2147483647
    help: Use a positive number, or remove the field to have no deadline.

  - id: dns-nameservers
    description: A pod has at most three name servers, and at least one if it inherits none.
    cases:
      - at: dnsConfig.nameservers
        assert: size(self) <= 3
        message: a pod can have 3 name servers, but this one has ${size(self)}
        help: Keep the first three.
      - whereIncomplete: skip
        when: self.?dnsPolicy.orValue('') == 'None'
        assert: size(self.?dnsConfig.?nameservers.orValue([])) > 0
        field: dnsConfig.nameservers
        message: the dnsPolicy None needs at least one name server in dnsConfig
        help: List one under dnsConfig.nameservers, or choose another policy.

  - id: pod-ip-address
    description: Name servers and host aliases are IP addresses.
    at: [dnsConfig.nameservers.*, hostAliases.*.ip]
    assert: isLegacyIP(self)
    message: '"${self}" is not an IP address'
    help: Give an IPv4 or IPv6 address, without a port or a prefix length.

  - id: dns-searches
    description: The DNS search list holds at most 32 domains in 2048 characters.
    cases:
      - at: dnsConfig.searches
        assert: size(self) <= 32 && size(self.join(' ')) <= 2048
        message: the search list has ${size(self)} domains in ${size(self.join(' '))} characters
        help: Keep to 32 domains and 2048 characters.
      - at: dnsConfig.searches.*
        let:
          label: "'_?[a-z0-9]([-_a-z0-9]*[a-z0-9])?'"
        assert: >-
          self == '.'
          || size(self) <= (self.endsWith('.') ? 254 : 253)
          && self.matches('^' + label + '([.]' + label + ')*[.]?$')
        message: '"${self}" is not a valid search domain'
        help: Use lower-case letters, digits, dashes, underscores and dots.
      - at: dnsConfig.searches.*
        unlessGate: RelaxedDNSSearchValidation
        assert: self != '.' && !self.contains('_')
        message: '"${self}" is not a valid search domain before Kubernetes 1.33'
        help: Use lower-case letters, digits, dashes and dots.

  - id: dns-option
    description: A resolver option has a name.
    at: dnsConfig.options.*
    assert: self.?name.orValue('') != ''
    field: name
    message: ${path} is required
    help: Name the option, such as ndots.

  - id: host-alias-name
    description: A host alias is a DNS name.
    at: hostAliases.*.hostnames.*
    assert: isSubdomain(self)
    message: '"${self}" is not a valid host name'
    help: Use lower-case letters, digits, dashes and dots, and give each name an entry of its own.
