apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: train}
spec:
  volumeClaimPolicies:
    - templates:
        - metadata: {name: data, namespace: ""}
        - metadata: {name: data}  # expect: claim-template
        - metadata: {name: unused}  # expect: claim-template
        - metadata: {name: scratch}  # expect: claim-template
        - metadata: {name: Cache}  # expect: claim-template
        - metadata: {name: logs, namespace: ml}  # expect: claim-namespace
  replicatedJobs:
    - name: workers
      template:
        spec:
          template:
            spec:
              volumes: [{name: scratch, emptyDir: {}}]
              containers:
                - name: main
                  image: train:1
                  volumeMounts:
                    - {name: data, mountPath: /data}
                    - {name: scratch, mountPath: /scratch}
                    - {name: Cache, mountPath: /cache}
                    - {name: logs, mountPath: /logs}
