# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: argocd
description: The times at which a project allows or denies syncs.
source: argoproj/argo-cd 3.6, pkg/apis/application/v1alpha1/types.go
match: {apiVersion: argoproj.io/*, kind: AppProject}

rules:
  - id: window-kind
    description: A window either allows or denies.
    severity: warning
    at: spec.syncWindows.*
    assert: self.?kind.orValue('') in ['allow', 'deny'] || !isLiteral(self.?kind.orValue(''))
    field: kind
    message: the window has no effect unless its kind is allow or deny

  - id: window-time
    description: Argo CD cannot tell whether a sync is allowed while it cannot read a window.
    cases:
      - at: spec.syncWindows.*.schedule
        let:
          fields: self.substring(size(self.find('^(CRON_)?TZ=[^ ]* +')))
          fault: "fields.startsWith('@') ? 'words such as @daily are not taken here' : cronError(fields)"
        assert: fault == '' || !isLiteral(self)
        message: 'the schedule "${self}" is not valid: ${fault}'
        help: Give minute, hour, day, month and weekday (0 to 6), as in "0 22 * * 1-5".
      - at: spec.syncWindows.*.duration
        assert: isDuration(self) || !isLiteral(self)
        message: '"${self}" is not a duration'
        help: Write it as in 30m or 48h. There is no unit for days.
