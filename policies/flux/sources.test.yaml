# case: addresses
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: registry}
spec: {type: oci, url: "oci://registry.example.com/charts"}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: untyped}
spec: {url: "oci://registry.example.com/charts"}  # expect: helm-repository-type
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: index}
spec: {type: oci, url: "https://charts.example.com"}  # expect: helm-repository-type
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: OCIRepository
metadata: {name: port}
spec: {interval: 1h, url: "oci://registry.example.com:5000/web"}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: OCIRepository
metadata: {name: tag}
spec: {interval: 1h, url: "oci://registry.example.com/web:1.0"}  # expect: oci-url-tag
---
# case: git credentials
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: azure}
spec: {interval: 1h, url: "https://git.example.com/a", provider: azure, serviceAccountName: reader}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: generic}
spec: {interval: 1h, url: "https://git.example.com/a", serviceAccountName: reader}  # expect: git-credentials
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: app}
spec: {interval: 1h, url: "https://git.example.com/a", provider: github}  # expect: git-credentials
---
# case: verified charts
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmChart
metadata: {name: signed}
spec: {interval: 1h, chart: web, sourceRef: {kind: HelmRepository, name: charts}, verify: {}}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmChart
metadata: {name: from-git}
spec: {interval: 1h, chart: web, sourceRef: {kind: GitRepository, name: fleet}, verify: {}}  # expect: chart-verification
---
# case: buckets
apiVersion: source.toolkit.fluxcd.io/v1
kind: Bucket
metadata: {name: sound}
spec:
  interval: 1h
  bucketName: fleet
  endpoint: s3.example.com
  provider: aws
  serviceAccountName: reader
  sts: {provider: aws, endpoint: "https://sts.example.com"}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: Bucket
metadata: {name: generic}
spec:
  interval: 1h
  bucketName: fleet
  endpoint: s3.example.com
  serviceAccountName: reader  # expect: bucket-service-account "generic"
  sts:
    provider: aws  # expect: bucket-sts
    endpoint: https://sts.example.com
    secretRef: {name: keys}  # expect: bucket-sts
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: Bucket
metadata: {name: gcp}
spec:
  interval: 1h
  bucketName: fleet
  endpoint: storage.example.com
  provider: gcp
  secretRef: {name: keys}
  serviceAccountName: reader  # expect: bucket-service-account "both"
  sts: {provider: ldap, endpoint: "https://sts.example.com"}  # expect: bucket-sts
