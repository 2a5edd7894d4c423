# case: a selector by hand
apiVersion: batch/v1
kind: Job
metadata: {name: batch}
spec:
  manualSelector: true
  selector: {matchLabels: {job-name: other}}
  template:
    metadata: {labels: {job-name: other}}
    spec: {restartPolicy: Never, containers: [{name: app, image: app}]}
---
# case: what the server would write anyway
apiVersion: batch/v1
kind: Job
metadata: {name: batch}
spec:
  completionMode: Indexed
  selector: {matchLabels: {job-name: batch}}
  template:
    metadata: {labels: {job-name: batch}}
    spec: {restartPolicy: Never, containers: [{name: app, image: app}]}
---
# case: a selector and labels that the server would not write
apiVersion: batch/v1
kind: Job
metadata: {name: batch}
spec:
  selector: {matchLabels: {app: batch}}  # expect: job-selector
  template:
    metadata:
      labels:
        app: batch
        job-name: other  # expect: job-generated-label
        controller-uid: 3f1c  # expect: job-generated-label
    spec: {restartPolicy: Never, containers: [{name: app, image: app}]}
---
# case: manualSelector alone
apiVersion: batch/v1
kind: Job
metadata: {name: batch}
spec:  # expect: job-selector
  manualSelector: true
  template: {spec: {restartPolicy: Never, containers: [{name: app, image: app}]}}
---
# case: a selector by hand that misses the template
apiVersion: batch/v1
kind: Job
metadata: {name: batch}
spec:
  manualSelector: true
  selector: {matchLabels: {app: batch}}
  template: {spec: {restartPolicy: Never, containers: [{name: app, image: app}]}}  # expect: job-selector
---
# case: a dot in the name of an Indexed Job
apiVersion: batch/v1
kind: Job
metadata: {name: batch.v2}  # expect: indexed-job-name
spec:
  completionMode: Indexed
  template: {spec: {restartPolicy: Never, containers: [{name: app, image: app}]}}
---
# case: changes that are allowed
# old
apiVersion: batch/v1
kind: Job
metadata: {name: batch}
spec:
  completionMode: Indexed
  completions: 2
  template: {spec: {restartPolicy: Never, containers: [{name: app, image: app}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: batch}
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  backoffLimit: 1
  suspend: true
  template: {spec: {restartPolicy: Never, dnsPolicy: ClusterFirst, containers: [{name: app, image: app}]}}
---
# case: changes that are refused
# old
apiVersion: batch/v1
kind: Job
metadata: {name: batch}
spec:
  template: {spec: {restartPolicy: Never, containers: [{name: app, image: app}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: batch}
spec:
  completions: 2  # expect: job-completions-immutable
  managedBy: example.com/queue  # expect: job-immutable
  template:
    metadata:
      labels: {app: batch}  # expect: job-template-immutable
    spec:
      restartPolicy: Never
      nodeSelector: {zone: a}  # expect: job-template-immutable
      initContainers: [{name: setup, image: setup}]  # expect: job-template-immutable
      containers:
        - name: app
          image: app:2  # expect: job-template-immutable
---
# case: a Job that never started is placed
# old
apiVersion: batch/v1
kind: Job
metadata: {name: batch}
spec:
  suspend: true
  template: {spec: {restartPolicy: Never, containers: [{name: app, image: app}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: batch}
spec:
  template:
    metadata: {labels: {queue: fast}}
    spec:
      restartPolicy: Never
      nodeSelector: {zone: a}
      tolerations: [{key: gpu, operator: Exists}]
      affinity: {nodeAffinity: {}}
      containers: [{name: app, image: app}]
---
# case: a suspended Job that has run
# old
apiVersion: batch/v1
kind: Job
metadata: {name: batch}
spec:
  suspend: true
  template: {spec: {restartPolicy: Never, containers: [{name: app, image: app}]}}
status: {startTime: "2026-01-15T10:00:00Z"}
---
apiVersion: batch/v1
kind: Job
metadata: {name: batch}
spec:
  suspend: true
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {zone: a}  # expect: job-template-immutable
      containers: [{name: app, image: app}]
---
# case: dropping the template's metadata takes the server's labels with it
# old
apiVersion: batch/v1
kind: Job
metadata: {name: batch}
spec:
  suspend: true
  template: {metadata: {labels: {queue: fast}}, spec: {restartPolicy: Never, containers: [{name: app, image: app}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: batch}
spec:
  suspend: true
  template: {spec: {restartPolicy: Never, containers: [{name: app, image: app}]}}  # expect: job-labels-immutable
---
# case: emptying the labels keeps them
# old
apiVersion: batch/v1
kind: Job
metadata: {name: batch}
spec:
  suspend: true
  template: {metadata: {labels: {queue: fast}}, spec: {restartPolicy: Never, containers: [{name: app, image: app}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: batch}
spec:
  suspend: true
  template: {metadata: {labels: {}}, spec: {restartPolicy: Never, containers: [{name: app, image: app}]}}
---
# case: manualSelector is given up
# old
apiVersion: batch/v1
kind: Job
metadata: {name: once}
spec:
  manualSelector: true
  selector: {matchLabels: {run: once}}
  template:
    metadata: {labels: {run: once}}
    spec: {restartPolicy: Never, containers: [{name: app, image: app}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: once}
spec:
  manualSelector: false  # expect: job-selector
  selector: {matchLabels: {run: once}}
  template:
    metadata: {labels: {run: once}}
    spec: {restartPolicy: Never, containers: [{name: app, image: app}]}
---
# case: managedBy is dropped from a new Job
# component: kubernetes=1.31
apiVersion: batch/v1
kind: Job
metadata: {name: queued}
spec:
  template: {spec: {restartPolicy: Never, containers: [{name: app, image: "app:1"}]}}
  managedBy: example.com/queue  # expect: job-field-dropped (warning)
---
# case: and refused in an update
# component: kubernetes=1.31
# old
apiVersion: batch/v1
kind: Job
metadata: {name: queued}
spec:
  template: {spec: {restartPolicy: Never, containers: [{name: app, image: "app:1"}]}}
  managedBy: example.com/queue
---
apiVersion: batch/v1
kind: Job
metadata: {name: queued}
spec:
  template: {spec: {restartPolicy: Never, containers: [{name: app, image: "app:1"}]}}
  managedBy: example.com/queue  # expect: job-immutable (error)
---
# case: but not once its gate is on
# component: kubernetes=1.32
# old
apiVersion: batch/v1
kind: Job
metadata: {name: queued}
spec:
  template: {spec: {restartPolicy: Never, containers: [{name: app, image: "app:1"}]}}
  managedBy: example.com/queue
---
apiVersion: batch/v1
kind: Job
metadata: {name: queued}
spec:
  template: {spec: {restartPolicy: Never, containers: [{name: app, image: "app:1"}]}}
  managedBy: example.com/queue
