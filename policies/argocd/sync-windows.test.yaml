apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata: {name: shop}
spec:
  syncWindows:
    - {kind: deny, schedule: 0 22 * * 1-5, duration: 8h, applications: ["*"]}
    - kind: Allow  # expect: window-kind (warning)
      schedule: "@daily"  # expect: window-time
      duration: 2d  # expect: window-time
