# case: a Windows pod of host processes
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  os: {name: windows}
  hostNetwork: true
  hostPID: false
  securityContext:
    runAsNonRoot: true
    windowsOptions: {hostProcess: true, runAsUserName: NT AUTHORITY\SYSTEM, gmsaCredentialSpecName: web}
  containers:
    - name: app
      image: app
      securityContext:
        windowsOptions: {hostProcess: true, runAsUserName: ContainerUser, gmsaCredentialSpec: "{}"}
---
# case: a Linux pod
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  os: {name: linux}
  securityContext: {runAsUser: 1000}
  containers: [{name: app, image: app}]
---
# case: an unknown system
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  os: {name: Linux}  # expect: os-name
  containers: [{name: app, image: app}]
---
# case: Windows options in a Linux pod
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  os: {name: linux}
  securityContext: {windowsOptions: {}}  # expect: os-field
  containers: [{name: app, image: app}]
---
# case: Linux options in a Windows pod
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  os: {name: windows}
  hostIPC: true  # expect: os-field
  resources: {limits: {cpu: 1}}  # expect: os-field
  securityContext: {runAsUser: 1000}  # expect: os-field
  containers:
    - {name: app, image: app, securityContext: {privileged: false}}  # expect: os-field
---
# case: faulty Windows options
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  securityContext:
    windowsOptions:
      gmsaCredentialSpecName: Web  # expect: windows-credential-spec
      gmsaCredentialSpec: ""  # expect: windows-credential-spec
      runAsUserName: web@example.com  # expect: windows-user
  containers:
    - name: app
      image: app
      securityContext:
        windowsOptions:
          runAsUserName: a\b\c  # expect: windows-user
          hostProcess: true  # expect: windows-host-process "all containers", windows-host-process "hostNetwork"
    - {name: side, image: side}
---
# case: a container that opts out of a host process pod
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  hostNetwork: true
  securityContext: {windowsOptions: {hostProcess: true}}
  containers:
    - name: app
      image: app
      securityContext: {windowsOptions: {hostProcess: false}}  # expect: windows-host-process "differ"
---
# case: an operator's template for Windows may spell out what is off
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: ray}
spec:
  headGroupSpec:
    template:
      spec:
        os: {name: windows}
        hostPID: false
        containers: [{name: ray, image: "ray:2.50.0"}]
---
# case: procMount counts without its gate too
# component: kubernetes=1.29
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  os: {name: windows}
  containers:
    - {name: one, image: "app:1", securityContext: {procMount: Default}}  # expect: os-field
    - {name: two, image: "app:1", securityContext: {procMount: Unmasked}}  # expect: os-field, pod-field-dropped
