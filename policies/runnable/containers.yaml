# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: runnable
description: What the server takes in a container, but the kubelet cannot run. These are warnings, as a webhook may mend them.
source: kubernetes/kubernetes, pkg/kubelet
uses: [kubernetes, neighbours]
match: {part: Container}

functions:
  # [host[:port]/]path[:tag][@digest].
  isImageReference:
    params: [text]
    body: >-
      text.matches(r'^((([a-zA-Z0-9]([-a-zA-Z0-9]*[a-zA-Z0-9])?)(\.[a-zA-Z0-9]([-a-zA-Z0-9]*[a-zA-Z0-9])?)*|\[[0-9a-fA-F:]+\])(:[0-9]+)?/)?[a-z0-9]+(([./]|__?|-+)[a-z0-9]+)*(:\w[-.\w]{0,127})?(@(sha256:[0-9a-f]{64}|sha384:[0-9a-f]{96}|sha512:[0-9a-f]{128}))?$')
  # What a build or deploy step replaces: $VAR, {{ var }}, <name>, [name], %name%, ko://path, or a word in capitals.
  isPlaceholder:
    params: [text]
    body: text.matches(r'[$<{%\[]|^ko://|\.\.\.|__\w+__|(^|[-/_.@])[A-Z]{2,}([-/_.:]|$)|^_$')

rules:
  - id: image-reference
    description: An image reference parses, or the pod stays in InvalidImageName.
    source: distribution/reference, regexp.go and normalize.go
    severity: warning
    at: image
    # OpenShift fills in a blank image from a trigger.
    assert: isImageReference(self) || isPlaceholder(self) || self.trim() == ''
    yieldsTo: [kubernetes/pod-image-blanks]
    message: '"${self}" is not an image reference'
    help: >-
      ${self.matches(r':[0-9.]+e\+[0-9]+$') ? 'The tag was rendered as a number. Put it in quotes where it is set.'
      : self.endsWith(':') ? 'The tag is empty. Set it, or remove the colon.'
      : 'Write [HOST/]NAME[:TAG][@sha256:DIGEST], with a name in lower case and a tag of letters, digits, "_", "." and "-".'}

  - id: probe-port-name
    description: A probe or hook that names its port finds it among the ports of its own container.
    source: kubernetes/kubernetes, pkg/probe/util.go
    severity: warning
    whereIncomplete: skip
    at:
      - livenessProbe|readinessProbe|startupProbe.httpGet|tcpSocket.port
      - lifecycle.postStart|preStop.httpGet.port
    when: type(self) == string && isPortName(self)
    let:
      names: root.?ports.orValue([]).map(port, has(port.name), port.name)
    # Istio replaces a container whose image is `auto` with its proxy.
    assert: self in names || root.?image.orValue('') == 'auto'
    message: ${path} is "${self}", but the container has no port of that name${suggestion(self, names)}
    help: Give one of the container's ports this name, or use the number.
