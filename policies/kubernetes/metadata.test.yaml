# case: full and valid metadata
apiVersion: v1
kind: ConfigMap
metadata:
  name: app.settings-1
  generateName: app-
  namespace: shop
  labels: {app.kubernetes.io/name: Shop_1.0, empty: ""}
  annotations: {Example.COM/Note: "free text, with + and /"}
  finalizers: [example.com/cleanup, orphan]
  ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: web, uid: "1", controller: true}
    - {apiVersion: apps/v1, kind: Deployment, name: web, uid: "1", controller: true}
    - {apiVersion: v1, kind: Service, name: web, uid: "2", controller: false}
---
# case: no name
apiVersion: v1
kind: ConfigMap
metadata: {namespace: shop}  # expect: name-required
---
# case: generateName alone
apiVersion: v1
kind: ConfigMap
metadata:
  generateName: settings-  # expect: generate-name (note)
---
# case: a bad prefix
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  generateName: Settings-  # expect: name-syntax
---
# case: an underscore in a name
apiVersion: v1
kind: ConfigMap
metadata:
  name: my_settings  # expect: name-syntax
---
# case: a Service's name starts with a letter
apiVersion: v1
kind: Service
metadata:
  name: 3scale  # expect: name-syntax "start with a letter"
spec: {clusterIP: None}
---
# case: a Namespace's name has no dots
apiVersion: v1
kind: Namespace
metadata:
  name: shop.example  # expect: name-syntax
---
# case: a role's name may hold colons and capitals
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: "system:View"}
---
# case: but no slash
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: shop/view  # expect: name-syntax
---
# case: a CronJob's name of 52 characters
apiVersion: batch/v1
kind: CronJob
metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}
spec:
  schedule: "@daily"
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: busybox}]}}}}
---
# case: and of 53
apiVersion: batch/v1
kind: CronJob
metadata:
  name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa  # expect: name-length "52"
spec:
  schedule: "@daily"
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: busybox}]}}}}
---
# case: a Job's name of 64 characters
apiVersion: batch/v1
kind: Job
metadata:
  name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa  # expect: name-length "63"
spec:
  template: {spec: {restartPolicy: Never, containers: [{name: main, image: busybox}]}}
---
# case: a bad namespace
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: Shop  # expect: namespace-syntax
---
# case: the namespace of a cluster-scoped object is dropped
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: view-shop, namespace: Shop}
---
# case: bad labels and annotations
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  labels:
    a/b/c: x  # expect: label-key
    chart: shop-1.0+build  # expect: label-value
    commit: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa  # expect: label-value "at most 63"
  annotations:
    two words: x  # expect: annotation-key
---
# case: bad finalizers
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  finalizers:  # expect: finalizer-conflict
    - example.com/clean up  # expect: finalizer-name
    - cleanup  # expect: finalizer-name
    - orphan
    - foregroundDeletion
---
# case: a Namespace's own finalizers
apiVersion: v1
kind: Namespace
metadata: {name: shop-finalized}
spec:
  finalizers:
    - kubernetes
    - cleanup  # expect: finalizer-name
---
# case: bad owners
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  ownerReferences:
    - {apiVersion: apps/v1/x, kind: Deployment, name: web, uid: "1", controller: true}  # expect: owner-reference
    - {apiVersion: v1, kind: Event, name: web, uid: "2"}  # expect: owner-reference
    - {apiVersion: v1, kind: Service, name: web, uid: "3", controller: true}  # expect: owner-controller
    - {apiVersion: v1, kind: Service, name: web, uid: ""}  # expect: owner-reference
---
# case: the same uid
# old
apiVersion: v1
kind: ConfigMap
metadata: {name: settings, uid: 7d0e5a3c-0000-4000-8000-000000000001}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings, uid: 7d0e5a3c-0000-4000-8000-000000000001}  # expect: stale-identity (warning)
---
# case: another uid
# old
apiVersion: v1
kind: ConfigMap
metadata: {name: settings, uid: 7d0e5a3c-0000-4000-8000-000000000001}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  uid: 7d0e5a3c-0000-4000-8000-000000000002  # expect: uid-immutable
---
# case: 270 kB of annotations
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  annotations:  # expect: annotations-size
    text: &text |
      xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
      xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
      xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
      xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
      xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
      xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
      xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
      xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
      xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
      xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
      xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
      xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
      xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
      xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
      xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
      xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
      xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
      xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
      xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
      xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
      xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
      xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
      xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
      xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
      xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
      xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
      xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    <<: {a0: *text, a1: *text, a2: *text, a3: *text, a4: *text, a5: *text, a6: *text, a7: *text, a8: *text, a9: *text,
      a10: *text, a11: *text, a12: *text, a13: *text, a14: *text, a15: *text, a16: *text, a17: *text, a18: *text,
      a19: *text, a20: *text, a21: *text, a22: *text, a23: *text, a24: *text, a25: *text, a26: *text, a27: *text,
      a28: *text, a29: *text, a30: *text, a31: *text, a32: *text, a33: *text, a34: *text, a35: *text, a36: *text,
      a37: *text, a38: *text, a39: *text, a40: *text, a41: *text, a42: *text, a43: *text, a44: *text, a45: *text,
      a46: *text, a47: *text, a48: *text, a49: *text, a50: *text, a51: *text, a52: *text, a53: *text, a54: *text,
      a55: *text, a56: *text, a57: *text, a58: *text, a59: *text, a60: *text, a61: *text, a62: *text, a63: *text,
      a64: *text, a65: *text, a66: *text, a67: *text, a68: *text, a69: *text, a70: *text, a71: *text, a72: *text,
      a73: *text, a74: *text, a75: *text, a76: *text, a77: *text, a78: *text, a79: *text, a80: *text, a81: *text,
      a82: *text, a83: *text, a84: *text, a85: *text, a86: *text, a87: *text, a88: *text, a89: *text, a90: *text,
      a91: *text, a92: *text, a93: *text, a94: *text, a95: *text, a96: *text, a97: *text, a98: *text}
---
# case: 270 kB of data
apiVersion: v1
kind: ConfigMap  # expect: apply-size (error)
metadata: {name: settings}
data:
  text: &text |
    xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
  <<: {a0: *text, a1: *text, a2: *text, a3: *text, a4: *text, a5: *text, a6: *text, a7: *text, a8: *text, a9: *text,
    a10: *text, a11: *text, a12: *text, a13: *text, a14: *text, a15: *text, a16: *text, a17: *text, a18: *text,
    a19: *text, a20: *text, a21: *text, a22: *text, a23: *text, a24: *text, a25: *text, a26: *text, a27: *text,
    a28: *text, a29: *text, a30: *text, a31: *text, a32: *text, a33: *text, a34: *text, a35: *text, a36: *text,
    a37: *text, a38: *text, a39: *text, a40: *text, a41: *text, a42: *text, a43: *text, a44: *text, a45: *text,
    a46: *text, a47: *text, a48: *text, a49: *text, a50: *text, a51: *text, a52: *text, a53: *text, a54: *text,
    a55: *text, a56: *text, a57: *text, a58: *text, a59: *text, a60: *text, a61: *text, a62: *text, a63: *text,
    a64: *text, a65: *text, a66: *text, a67: *text, a68: *text, a69: *text, a70: *text, a71: *text, a72: *text,
    a73: *text, a74: *text, a75: *text, a76: *text, a77: *text, a78: *text, a79: *text, a80: *text, a81: *text,
    a82: *text, a83: *text, a84: *text, a85: *text, a86: *text, a87: *text, a88: *text, a89: *text, a90: *text,
    a91: *text, a92: *text, a93: *text, a94: *text, a95: *text, a96: *text, a97: *text, a98: *text}
---
# case: the server stored a repeated owner once, so the update has nothing to pair its twin with
# old
apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  ownerReferences: [&owner {apiVersion: v1, kind: Pod, name: web, uid: a, controller: true}, *owner]
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  ownerReferences:
    - {apiVersion: v1, kind: Pod, name: web, uid: a, controller: true}
    - {apiVersion: v1, kind: Pod, name: other, uid: a, controller: true}  # expect: field-value (warning)
