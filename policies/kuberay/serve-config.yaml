# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kuberay
description: The applications in a RayService's serveConfigV2. Ray reads them only once the cluster is up, and refuses all for one fault.
source: Ray 2.61.0, python/ray/serve/schema.py and python/ray/serve/config.py
match: {part: ServeApplication}

parts:
  ServeConfig:
    - {apiVersion: ray.io/*, kind: RayService, at: spec.serveConfigV2.$yaml, when: type(self) == map}
  ServeApplication:
    - {part: ServeConfig, at: applications.*, when: type(self) == map && type(key) == int}
  ServeDeployment:
    - {part: ServeApplication, at: deployments.*, when: type(self) == map && type(key) == int}

functions:
  # In embedded YAML a null is still there, and Ray takes it as unset.
  isSet:
    params: [mapping, name]
    body: mapping[?name].orValue(null) != null

rules:
  - id: serve-applications
    description: A Serve config is a list of applications, each with the code that it runs.
    cases:
      - match: {part: ServeConfig}
        assert: type(self.?applications.orValue(null)) == list && self.applications.all(entry, type(entry) == map)
        field: applications
        message: serveConfigV2 needs a list of applications
        help: Put each application under applications, after a dash.
      - assert: isSet(self, 'import_path')
        field: import_path
        message: the application has no import_path
        help: Give it as module:variable, in snake case.
      - at: import_path
        assert: >-
          type(self) == string && (self.contains(':') ? self.matches('^[^:]+:[^:]+$') : self.matches(r'^.+\.[^.]+$'))
        message: ${toJson(self)} is not an import path
        help: Write module:variable or module.variable.
      - each: "['host', 'port']"
        assert: "!(item in self)"
        field: ${item}
        pointAt: key
        message: an application cannot have a ${item} of its own
        help: Move it to http_options, beside applications.
      - match: {part: ServeDeployment}
        assert: isSet(self, 'name')
        field: name
        message: the deployment has no name
        help: Give the name that it has in the application's code.

  - id: serve-name-repeated
    description: Each application has a name of its own.
    match: {part: ServeConfig}
    at: applications.*
    when: type(self) == map
    unique: self.?name.orValue('default')
    field: name
    message: the name ${toJson(self.?name.orValue('default'))} is already used by the application at ${first}
    help: Give each application a different name.

  - id: serve-route
    description: Each application has a route of its own, or none.
    cases:
      - match: {part: ServeConfig}
        at: applications.*
        when: type(self) == map
        unique: self.?route_prefix.orValue('/')
        field: route_prefix
        message: the route ${toJson(self.?route_prefix.orValue('/'))} is already used by the application at ${first}
        help: Give each a different route_prefix, or null for one that takes no HTTP requests. The default is "/".
      - at: route_prefix
        assert: type(self) == string && self.matches('^/([^{}]*[^/{}])?$')
        message: ${toJson(self)} is not a route prefix
        help: Start with "/", end without one, and use no wildcards.

  - id: serve-replicas
    description: A deployment has a fixed number of replicas, or scales between two bounds.
    match: {part: ServeDeployment}
    cases:
      - at: num_replicas
        when: type(self) == int
        assert: "!isSet(parent, 'autoscaling_config')"
        message: a fixed num_replicas cannot be combined with autoscaling_config
        help: Remove num_replicas, or set it to auto.
      - at: num_replicas
        assert: "type(self) == string ? self == 'auto' || isPlaceholder(self) : type(self) != int || self > 0"
        message: num_replicas is ${toJson(self)}, but must be a number above 0, or auto
        help: To scale to zero, use autoscaling_config with a min_replicas of 0.
      - at: autoscaling_config
        when: type(self) == map && ['min_replicas', 'max_replicas'].all(name, type(self[?name].orValue(null)) == int)
        assert: self.min_replicas <= self.max_replicas
        field: max_replicas
        message: max_replicas is ${self.max_replicas}, which is below the min_replicas of ${self.min_replicas}
        help: Raise it, or lower min_replicas.
      - at: max_replicas_per_node
        assert: "!isSet(parent, 'placement_group_bundles')"
        pointAt: key
        message: max_replicas_per_node cannot be combined with placement_group_bundles
        help: Keep one of them.

  - id: serve-misspelt-key
    description: Ray ignores a key that it does not know.
    severity: warning
    when: type(self) == map
    let:
      known: keys.split(' ')
    each: self.filter(name, !(name in known))
    assert: "!nearest(item, known).hasValue()"
    field: "[${item}]"
    pointAt: key
    message: Ray Serve ignores "${item}"; did you mean ${nearest(item, known).orValue('')}?
    help: The keys of a Serve config are in snake case.
    cases:
      - match: {part: ServeConfig}
        let: {keys: "'applications proxy_location http_options grpc_options logging_config tracing_config target_capacity'"}
      - let: {keys: "'name route_prefix import_path runtime_env deployments args logging_config host port'"}
      - match: {part: ServeDeployment}
        let:
          keys: >-
            'name num_replicas autoscaling_config user_config ray_actor_options max_ongoing_requests max_queued_requests
            max_replicas_per_node placement_group_bundles placement_group_strategy logging_config health_check_period_s
            health_check_timeout_s graceful_shutdown_wait_loop_s graceful_shutdown_timeout_s'
      - match: {part: ServeDeployment}
        at: ray_actor_options
        let: {keys: "'num_cpus num_gpus memory resources accelerator_type runtime_env label_selector'"}
