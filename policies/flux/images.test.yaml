# case: images
apiVersion: image.toolkit.fluxcd.io/v1
kind: ImageRepository
metadata: {name: port}
spec: {interval: 1h, image: "registry.example.com:5000/web"}
---
apiVersion: image.toolkit.fluxcd.io/v1
kind: ImageRepository
metadata: {name: tag}
spec: {interval: 1h, image: "registry.example.com/web:1.0"}  # expect: image-name "tag"
---
apiVersion: image.toolkit.fluxcd.io/v1
kind: ImageRepository
metadata: {name: scheme}
spec: {interval: 1h, image: "https://registry.example.com/web"}  # expect: image-name "scheme"
---
# case: policies
apiVersion: image.toolkit.fluxcd.io/v1
kind: ImagePolicy
metadata: {name: sound}
spec:
  imageRepositoryRef: {name: web}
  filterTags: {pattern: "^main-(?P<time>[0-9]+)$", extract: $time}
  policy: {numerical: {}}
  digestReflectionPolicy: Always
  interval: 1h
---
apiVersion: image.toolkit.fluxcd.io/v1
kind: ImagePolicy
metadata: {name: faulty}
spec:
  imageRepositoryRef: {name: web}
  filterTags: {pattern: "*-main"}  # expect: tag-pattern
  policy: {}  # expect: image-policy-order
  interval: 1h  # expect: digest-interval
---
apiVersion: image.toolkit.fluxcd.io/v1
kind: ImagePolicy
metadata: {name: no-interval}
spec:  # expect: digest-interval
  imageRepositoryRef: {name: web}
  policy: {alphabetical: {}}
  digestReflectionPolicy: Always
