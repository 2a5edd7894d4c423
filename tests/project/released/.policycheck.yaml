policies: [rules/]
exclude: ["*.json"]
params: {platform.most: 4}
components: {kubernetes: "1.33"}
failOn: warning
severities:
  - {rules: platform/labelled, severity: note}
sets:
  prod: [manifests/]
