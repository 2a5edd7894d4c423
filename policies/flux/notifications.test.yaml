# case: commit statuses
apiVersion: notification.toolkit.fluxcd.io/v1beta3
kind: Provider
metadata: {name: forge}
spec: {type: github, commitStatusExpr: resource.kind}
---
apiVersion: notification.toolkit.fluxcd.io/v1beta3
kind: Provider
metadata: {name: chat}
spec: {type: slack, commitStatusExpr: resource.kind}  # expect: commit-status
---
# case: receivers
apiVersion: notification.toolkit.fluxcd.io/v1
kind: Receiver
metadata: {name: token}
spec: {type: github, resources: [], secretRef: {name: token}}
---
apiVersion: notification.toolkit.fluxcd.io/v1
kind: Receiver
metadata: {name: open}
spec: {type: github, resources: []}  # expect: receiver-credentials "needs secretRef"
---
apiVersion: notification.toolkit.fluxcd.io/v1
kind: Receiver
metadata: {name: mixed}
spec:  # expect: receiver-credentials "needs oidcProviders"
  type: generic-oidc
  resources: []
  secretRef: {name: token}  # expect: receiver-credentials "takes no"
