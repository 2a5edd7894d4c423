# The verdicts on changed pins.

upgrade/blocked:
  description: No pin makes a jump that its records block, or that is past what they assessed.
  bad: |
    # as stored
    apiVersion: v2
    name: platform
    dependencies:
      - name: kuberay-operator
        version: 1.4.0
    ---
    # in a file named Chart.yaml
    apiVersion: v2
    name: platform
    dependencies:
      - name: kuberay-operator
        version: 99.0.0
  good: |
    # as stored
    apiVersion: v2
    name: platform
    dependencies:
      - name: kuberay-operator
        version: 1.4.0
    ---
    # in a file named Chart.yaml
    apiVersion: v2
    name: platform
    dependencies:
      - name: kuberay-operator
        version: 99.0.0  # policycheck: acknowledge blocked 99.0.0

upgrade/manual:
  description: A jump that needs steps is acknowledged once they are planned.
  bad: |
    # as stored
    apiVersion: v2
    name: platform
    dependencies:
      - name: kuberay-operator
        version: 1.1.0
    ---
    # in a file named Chart.yaml
    apiVersion: v2
    name: platform
    dependencies:
      - name: kuberay-operator
        version: 1.2.0
  good: |
    # as stored
    apiVersion: v2
    name: platform
    dependencies:
      - name: kuberay-operator
        version: 1.1.0
    ---
    # in a file named Chart.yaml
    apiVersion: v2
    name: platform
    dependencies:
      - name: kuberay-operator
        version: 1.2.0  # policycheck: acknowledge manual 1.2.0

upgrade/unknown:
  description: A changed pin is a jump of which a record speaks.
  severity: warning
  bad: |
    # as stored
    apiVersion: v2
    name: platform
    dependencies:
      - name: kuberay-operator
        version: 1.4.0
    ---
    # in a file named Chart.yaml
    apiVersion: v2
    name: platform
    dependencies:
      - name: kuberay-operator
        version: 1.3.0
  good: |
    # as stored
    apiVersion: v2
    name: platform
    dependencies:
      - name: kuberay-operator
        version: 1.4.0
    ---
    # in a file named Chart.yaml
    apiVersion: v2
    name: platform
    dependencies:
      - name: kuberay-operator
        version: 1.3.0  # policycheck: acknowledge unknown 1.3.0

upgrade/unversioned:
  description: A changed pin is a full version on both sides, so that the jump can be judged.
  severity: warning
  bad: |
    # as stored
    apiVersion: v2
    name: platform
    dependencies:
      - name: kuberay-operator
        version: 1.1.0
    ---
    # in a file named Chart.yaml
    apiVersion: v2
    name: platform
    dependencies:
      - name: kuberay-operator
        version: "~1.2"
  good: |
    # as stored
    apiVersion: v2
    name: platform
    dependencies:
      - name: kuberay-operator
        version: 1.1.0
    ---
    # in a file named Chart.yaml
    apiVersion: v2
    name: platform
    dependencies:
      - name: kuberay-operator
        version: 1.2.0  # policycheck: acknowledge manual 1.2.0

upgrade/no-record:
  description: A component whose pin changes has upgrade records.
  severity: note
  bad: |
    # as stored
    apiVersion: v2
    name: platform
    dependencies:
      - name: widget
        version: 1.0.0
    ---
    # in a file named Chart.yaml
    apiVersion: v2
    name: platform
    dependencies:
      - name: widget
        version: 2.0.0
  good: |
    # in a policy
    component: widget
    upgrades:
      - {from: "<2.0.0", to: "=2.0.0", verdict: safe, verifiedBy: The release notes., summary: Nothing to do.}
    ---
    # as stored
    apiVersion: v2
    name: platform
    dependencies:
      - name: widget
        version: 1.0.0
    ---
    # in a file named Chart.yaml
    apiVersion: v2
    name: platform
    dependencies:
      - name: widget
        version: 2.0.0

upgrade/needs:
  description: The components of a cluster have the versions that their records need of each other.
  severity: error
  bad: |
    # in a file named Chart.yaml
    apiVersion: v2
    name: platform
    dependencies:
      - {name: dynamo-platform, version: 1.6.0}
      - {name: grove-charts, version: v0.1.0-alpha.12}
  good: |
    # in a file named Chart.yaml
    apiVersion: v2
    name: platform
    dependencies:
      - {name: dynamo-platform, version: 1.6.0}
      - {name: grove-charts, version: v0.1.0-alpha.14}

upgrade/unreadable-pin:
  description: Each pin can be read, and so can each old file that seems to hold pins.
  severity: warning
  bad: |
    # as stored
    apiVersion: v2
    name: platform
    dependencies:
      - name: kuberay-operator
        version: "1.1.0
    ---
    # in a file named Chart.yaml
    apiVersion: v2
    name: platform
    dependencies:
      - name: kuberay-operator
        version: 1.2.0
  good: |
    # as stored
    apiVersion: v2
    name: platform
    dependencies:
      - name: kuberay-operator
        version: 1.1.0
    ---
    # in a file named Chart.yaml
    apiVersion: v2
    name: platform
    dependencies:
      - name: kuberay-operator
        version: 1.2.0  # policycheck: acknowledge manual 1.2.0
