# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: volcano
description: The policies, plugins, volumes and schedule of a Volcano job.
source: volcano-sh/volcano v1.15.1, pkg/webhooks/admission/jobs/validate
match: {part: VolcanoJobSpec}

parts:
  LifecyclePolicies:
    - {part: VolcanoJobSpec, at: [policies, tasks.*.policies]}

functions:
  eventsOf:
    params: [policy]
    body: (policy.?events.orValue([]) + [?policy.?event]).distinct()

rules:
  - id: policy-trigger
    description: A policy is set off by events or by an exit code, and no two by the same.
    match: {part: LifecyclePolicies}
    at: "*"
    cases:
      - assert: (size(eventsOf(self)) > 0) != has(self.exitCode)
        message: a policy needs either events or an exitCode
        help: Give one of event, events and exitCode.
      - assert: self.?exitCode.orValue(1) != 0
        field: exitCode
        message: the exit code 0 is a success, so no policy can act on it
        help: Use the event TaskCompleted.
      - each: eventsOf(self) + [?self.?exitCode]
        unique: item
        message: ${item} already sets off the policy at ${first}
        help: Keep it in one policy.
      - when: "'*' in eventsOf(self)"
        assert: root.all(policy, eventsOf(policy).all(event, event == '*'))
        message: the event * cannot be combined with other events
        help: List the events that you mean.

  - id: policy-action
    description: A policy for events takes an action that users may ask for.
    match: {part: LifecyclePolicies}
    at: "*"
    let:
      known: >-
        ['AbortJob', 'CompleteJob', 'ResumeJob', 'TerminateJob', 'RestartJob', 'RestartTask', 'RestartPod', 'RestartPartition']
      action: self.?action.orValue('')
    when: size(eventsOf(self)) > 0
    assert: action in known
    field: action
    message: '"${action}" is not an action of a policy${suggestion(action, known)}'
    help: Use one of ${known.join(', ')}.

  - id: plugin
    description: A job uses plugins that Volcano has, and gives the MPI plugin its master.
    at: plugins.*
    pointAt: key
    cases:
      - let:
          known: "['env', 'ssh', 'svc', 'mpi', 'pytorch', 'tensorflow', 'ray', 'hcclrank']"
        assert: key in known
        message: Volcano has no job plugin "${key}"${suggestion(key, known)}
        help: Use one of ${known.join(', ')}.
      - when: key == 'mpi'
        let:
          master: parseFlags(self, []).filter(flag, flag.name == 'master').last().?value.orValue('master')
        assert: master in tasks
        message: the mpi plugin needs a task named "${master}"
        help: Rename the launcher's task, or name it with the argument --master=NAME.

  - id: volume
    description: Each volume has a path of its own, and an existing claim or a new one.
    at: volumes.*
    cases:
      - operation: create
        assert: (self.?volumeClaimName.orValue('') != '') != has(self.volumeClaim)
        message: a volume needs either volumeClaimName or volumeClaim
        help: Name an existing claim, or give the spec of a new one.
      - unique: self.mountPath
        field: mountPath
        message: ${self.mountPath} is already used at ${first}
        help: Use another path.

  - id: cron-job
    description: A CronJob has a standard schedule, a known time zone, and a name that leaves room for those of its Jobs.
    source: volcano-sh/volcano v1.15.1, pkg/webhooks/admission/cronjobs/validate
    match: {apiVersion: batch.volcano.sh/v1alpha1, kind: CronJob}
    cases:
      - at: spec.schedule
        assert: "!self.contains('TZ') && cronError(self) == ''"
        message: "the schedule is refused: ${self.contains('TZ') ? 'it cannot name a time zone' : cronError(self)}"
        help: Give minute, hour, day, month and weekday, and the zone in timeZone.
      - at: spec.timeZone
        assert: isTimeZone(self)
        message: '"${self}" is not a time zone'
        help: Use an IANA name, such as Europe/Berlin.
      - at: metadata.name
        assert: size(self) <= 52
        message: the name has ${size(self)} characters, but may have 52
        help: Shorten it.
