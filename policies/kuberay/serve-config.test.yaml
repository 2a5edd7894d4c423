apiVersion: ray.io/v1
kind: RayService
metadata: {name: models}
spec:
  rayClusterConfig: {headGroupSpec: {template: {spec: {containers: [{name: ray, image: ray}]}}}}
  serveConfigV2: |
    applications:
      - name: rank
        import_path: rank:app
        deployments:
          - {name: Ranker, num_replicas: auto, autoscaling_config: {min_replicas: 0, max_replicas: 4}}
          - {name: Fixed, num_replicas: 2, autoscaling_config: null}
          - {name: Both, num_replicas: 2, autoscaling_config: {min_replicas: 4, max_replicas: 2}}  # expect: serve-replicas, serve-replicas
          - {name: Slip, ray_actor_options: {num_gpu: 1}}  # expect: serve-misspelt-key
          - {num_replicas: 0}  # expect: serve-replicas, serve-applications
      - {name: batch, import_path: batch.app, route_prefix: null}
      - {name: jobs, import_path: jobs.app, route_prefix: null}
      - {name: rerank, import_path: rerank.app}  # expect: serve-route
      - {name: rank, import_path: rank.v2, route_prefix: /v2/}  # expect: serve-name-repeated, serve-route
      - {name: chat, import_path: chat, route_prefix: /chat, port: 8000}  # expect: serve-applications, serve-applications
      - {name: embed, importPath: embed.app, route_prefix: /embed}  # expect: serve-misspelt-key, serve-applications
---
apiVersion: ray.io/v1
kind: RayService
metadata: {name: single}
spec:
  rayClusterConfig: {headGroupSpec: {template: {spec: {containers: [{name: ray, image: ray}]}}}}
  serveConfigV2: |
    import_path: rank.app  # expect: serve-applications
---
apiVersion: ray.io/v1
kind: RayService
metadata: {name: sound}
spec:
  rayClusterConfig: {headGroupSpec: {template: {spec: {containers: [{name: ray, image: ray}]}}}}
  serveConfigV2: |
    applications:
      - {name: rank, import_path: rank.app}
      - {name: rerank, import_path: rerank.app, route_prefix: /rerank}
