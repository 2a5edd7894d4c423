# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kuberay
description: The schedule of a RayCronJob.
source: ray-project/kuberay v1.7.0, ray-operator/controllers/ray/utils/validation.go
match: {apiVersion: ray.io/*, kind: RayCronJob}

rules:
  - id: gate-cron-job
    description: Without the feature gate RayCronJob, the operator does not look at this kind.
    source: ray-project/kuberay v1.7.0, ray-operator/pkg/features/features.go
    severity: warning
    requires: {kuberay-operator: ">=1.6.0"}
    at: kind
    assert: runsCronJobs
    message: a RayCronJob is stored but never runs while the feature gate RayCronJob is off, as it is by default
    help: ${gateHelp('RayCronJob')}

  - id: cron-schedule
    description: A schedule is a standard cron expression.
    help: >-
      Give minute, hour, day, month and weekday (0 to 6), as in "30 2 * * 1-5",
      or a word such as @daily or "@every 90m".
    cases:
      - at: spec.schedule
        # Before 1.7 a zone could come first. Since then, cron-schedule-tz reports it.
        let:
          fault: cronError(self.substring(size(self.find('^(CRON_)?TZ=[^ ]* +'))))
        when: "!(self.contains('TZ') && operatorIsAtLeast('1.7.0'))"
        assert: fault == ''
        message: 'the schedule "${self}" is not valid: ${fault}'
      - assert: has(self.spec)
        field: spec
        message: the RayCronJob has no spec, and so no schedule

  - id: cron-schedule-tz
    description: The time zone has a field of its own.
    requires: {kuberay-operator: ">=1.7.0"}
    at: spec.schedule
    assert: "!self.contains('TZ')"
    message: the schedule cannot hold TZ or CRON_TZ
    help: Move the zone's name to spec.timeZone.

  - id: cron-time-zone
    description: The time zone is a name from the IANA database.
    at: spec.timeZone
    assert: self == 'Local' || self != '' && isTimeZone(self)
    message: '"${self}" is not the name of a time zone'
    help: Use a name such as Europe/Paris or UTC, with its capitals, or remove the field for the operator's own zone.
