# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubernetes
description: What controllers record. Events of both API groups, and ControllerRevisions.
source: kubernetes/kubernetes, pkg/apis/core/validation/events.go and pkg/apis/apps/validation
match: {apiVersion: [v1, events.k8s.io/v1], kind: Event}

rules:
  - id: event-namespace
    description: An Event without eventTime is in the namespace of its object.
    at: involvedObject
    when: "!has(object.eventTime)"
    assert: self.?namespace.orValue('default') == object.metadata.?namespace.orValue('default')
    field: namespace
    message: ${path} must be the namespace of the Event
    help: Put the Event into the object's namespace, or into default if the object has none.

  - id: event-subject
    description: An Event about no namespaced object is in default or kube-system.
    when: has(self.eventTime)
    let:
      subject: "self.apiVersion == 'v1' ? 'involvedObject' : 'regarding'"
    assert: >-
      self[?subject].?namespace.hasValue() || self.metadata.?namespace.orValue('default') in ['default', 'kube-system']
    field: ${subject}.namespace
    message: ${path} is required, unless the Event is in default or kube-system
    help: Name the object's namespace.

  - id: event-report
    description: An Event with eventTime says briefly who did what, and why.
    when: has(self.eventTime)
    let:
      controllerField: "self.apiVersion == 'v1' ? 'reportingComponent' : 'reportingController'"
    help: Name the controller as example.com/name, and give its instance, the action and a short reason.
    cases:
      - assert: isQualifiedName(self[?controllerField].orValue(''))
        field: ${controllerField}
        message: ${path} must be a qualified name
      - each: "['reportingInstance', 'action', 'reason']"
        assert: item in self && size(bytes(self[item])) <= 128
        field: ${item}
        message: ${path} is required, and has at most 128 bytes
      - at: message|note
        when: has(object.eventTime)
        assert: size(bytes(self)) <= 1024
        message: ${path} has more than 1024 bytes
        help: Shorten it.

  - id: event-fields
    description: A new Event of events.k8s.io has a type, counts repeats in its series, and leaves the old fields alone.
    match: {apiVersion: events.k8s.io/v1, kind: Event}
    operation: create
    cases:
      - assert: self.?type.orValue('') in ['Normal', 'Warning']
        field: type
        message: ${path} must be Normal or Warning
        help: Set it to one of them.
      - at: series.count
        assert: self >= 2
        message: a series has at least two events
        help: Leave series out for a single event.
      - at: series
        operation: update
        optionalOldSelf: true
        assert: self.?count.orValue(0) >= 2 || oldSelf == optional.of(self)
        field: count
        message: a series has at least two events
        help: Leave series out for a single event.
      - each: "['deprecatedCount', 'deprecatedFirstTimestamp', 'deprecatedLastTimestamp', 'deprecatedSource']"
        assert: same(self[?item], null)
        field: ${item}
        message: ${path} cannot be set on a new Event
        help: Use eventTime, series and reportingController.

  - id: event-immutable
    description: Of an Event of events.k8s.io, only the series and the metadata may change.
    match: {apiVersion: events.k8s.io/v1, kind: Event}
    operation: update
    each: changedFields(object, oldObject)
    assert: item in ['metadata', 'series']
    field: ${item}
    message: ${path} of an Event cannot change
    help: Record another Event.

  - id: controller-revision
    description: A ControllerRevision holds data, under a number that is not negative.
    match: {apiVersion: apps/v1, kind: ControllerRevision}
    help: Leave ControllerRevisions to the controller that owns them.
    cases:
      - assert: has(self.data) && (type(self.data) == map || inRange(versions.kubernetes, '<1.31.0-0'))
        field: data
        message: ${path} is required, and must be a mapping
      - at: revision
        assert: self >= 0
        message: ${path} cannot be negative

  - id: controller-revision-immutable
    description: A ControllerRevision keeps its data.
    match: {apiVersion: apps/v1, kind: ControllerRevision}
    operation: update
    at: data
    assert: self == oldSelf
    message: ${path} cannot change
    help: Create another revision.
