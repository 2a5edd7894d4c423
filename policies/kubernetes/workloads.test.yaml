# case: a Deployment that is allowed
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 0
  minReadySeconds: 599
  revisionHistoryLimit: 0
  strategy: {rollingUpdate: {maxSurge: 200%, maxUnavailable: 0}}
  selector:
    matchLabels: {app: web}
    matchExpressions: [{key: track, operator: NotIn, values: [canary]}]
  template:
    metadata: {labels: {app: web, tier: front}}
    spec:
      restartPolicy: Always
      containers: [{name: app, image: app}]
---
# case: a faulty Deployment
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: -1  # expect: workload-count
  minReadySeconds: 30
  progressDeadlineSeconds: 30  # expect: progress-deadline
  strategy:
    rollingUpdate:
      maxSurge: "1"  # expect: rolling-update-amount
      maxUnavailable: 101%  # expect: rolling-update-amount
  selector: {matchLabels: {app: web}}
  template:
    metadata:
      labels: {app: api}  # expect: selector-matches-template
    spec:
      restartPolicy: Never  # expect: workload-restart-policy
      activeDeadlineSeconds: 60  # expect: workload-pod-deadline
      containers: [{name: app, image: app}]
---
# case: an empty selector, and a rollout that cannot start
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  strategy: {rollingUpdate: {maxSurge: 0%, maxUnavailable: 0}}  # expect: rolling-update-progress
  selector: {}  # expect: workload-selector
  template: {spec: {containers: [{name: app, image: app}]}}
---
# case: settings for another strategy
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  strategy: {type: Recreate, rollingUpdate: {maxSurge: 1}}  # expect: rolling-update-unused
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}]}}
---
# case: a DaemonSet that surges
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: web}
spec:
  updateStrategy: {rollingUpdate: {maxSurge: 100%, maxUnavailable: 0}}
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}]}}
---
# case: a surge beside the default maxUnavailable
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: web}
spec:
  updateStrategy: {rollingUpdate: {maxSurge: 1}}  # expect: rolling-update-progress
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}]}}
---
# case: a ReplicaSet whose template has no labels
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: web}
spec:
  selector: {matchExpressions: [{key: app, operator: Exists}]}
  template: {spec: {containers: [{name: app, image: app}]}}  # expect: selector-matches-template
---
# case: a ReplicationController takes its selector from its template
apiVersion: v1
kind: ReplicationController
metadata: {name: web}
spec:
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}]}}
---
# case: a ReplicationController without labels
apiVersion: v1
kind: ReplicationController
metadata: {name: web}
spec:  # expect: workload-selector
  template: {spec: {containers: [{name: app, image: app}]}}
---
# case: a ReplicationController without a template
apiVersion: v1
kind: ReplicationController
metadata: {name: web}
spec: {selector: {app: web}}  # expect: controller-template
---
# case: a StatefulSet that is allowed
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: web}
spec:
  serviceName: web
  ordinals: {start: 1}
  updateStrategy: {rollingUpdate: {partition: 2}}
  persistentVolumeClaimRetentionPolicy: {whenScaled: Delete}
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}]}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
# case: a faulty StatefulSet
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: web}
spec:
  serviceName: web.default  # expect: statefulset-service-name
  ordinals: {start: -1}  # expect: workload-count
  updateStrategy: {type: OnDelete, rollingUpdate: {}}  # expect: rolling-update-unused
  persistentVolumeClaimRetentionPolicy: {whenDeleted: Keep}  # expect: statefulset-retention
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}]}}
  volumeClaimTemplates:
    - metadata: {name: my.data}  # expect: claim-template-name
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
# case: a Deployment changes its strategy and template
# old
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  strategy: {type: Recreate}
  selector: {matchLabels: {app: web}, matchExpressions: []}
  template: {metadata: {labels: {app: web, v: two}}, spec: {containers: [{name: api, image: api}]}}
---
# case: a selector changes
# old
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}]}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: web}
spec:
  selector:
    matchLabels:
      app: api  # expect: selector-immutable
    matchExpressions: [{key: app, operator: Exists}]  # expect: selector-immutable
  template: {metadata: {labels: {app: api}}, spec: {containers: [{name: app, image: app}]}}
---
# case: a StatefulSet scales, and drops its defaults
# old
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: web}
spec:
  podManagementPolicy: OrderedReady
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}]}}
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
      status: {phase: Pending}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: web}
spec:
  replicas: 3
  revisionHistoryLimit: 2
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}]}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1024Mi}}}
---
# case: a StatefulSet changes what is fixed
# old
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: web}
spec:
  serviceName: web
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}]}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: web}
spec:
  serviceName: api  # expect: statefulset-immutable
  podManagementPolicy: Parallel  # expect: statefulset-immutable
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}]}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 2Gi}}  # expect: statefulset-immutable
---
# case: the rollingUpdate that the server filled in outlasts a change of strategy
# old
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}]}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: web}
spec:
  updateStrategy: {type: OnDelete}  # expect: rolling-update-unused
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}]}}
---
# case: the history limit was fixed up to 1.32
# component: kubernetes=1.32
# old
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  selector: {matchLabels: {app: db}}
  template: {metadata: {labels: {app: db}}, spec: {containers: [{name: app, image: "app:1"}]}}
  revisionHistoryLimit: 3
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  selector: {matchLabels: {app: db}}
  template: {metadata: {labels: {app: db}}, spec: {containers: [{name: app, image: "app:1"}]}}
  revisionHistoryLimit: 1  # expect: statefulset-immutable
---
# case: and is not in 1.33
# component: kubernetes=1.33
# old
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  selector: {matchLabels: {app: db}}
  template: {metadata: {labels: {app: db}}, spec: {containers: [{name: app, image: "app:1"}]}}
  revisionHistoryLimit: 3
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  selector: {matchLabels: {app: db}}
  template: {metadata: {labels: {app: db}}, spec: {containers: [{name: app, image: "app:1"}]}}
  revisionHistoryLimit: 1
