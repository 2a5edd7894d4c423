# case: a load balancer with everything
apiVersion: v1
kind: Service
metadata:
  name: web
  annotations:
    service.kubernetes.io/topology-mode: Auto
    service.kubernetes.io/topology-aware-hints: Auto
    service.beta.kubernetes.io/load-balancer-source-ranges: "192.0.2.0/24, 198.51.100.0/24"
spec:
  type: LoadBalancer
  selector: {app: web}
  clusterIP: 10.96.0.50
  clusterIPs: [10.96.0.50]
  ipFamilies: [IPv4]
  ipFamilyPolicy: SingleStack
  externalIPs: [192.0.2.10, 192.000.2.11, "::ffff:c000:20c"]
  externalTrafficPolicy: Local
  healthCheckNodePort: 31000
  allocateLoadBalancerNodePorts: false
  loadBalancerClass: example.com/internal
  sessionAffinity: ClientIP
  sessionAffinityConfig: {clientIP: {timeoutSeconds: 86400}}
  trafficDistribution: PreferSameNode
  ports:
    - {name: dns, port: 53, nodePort: 30053, targetPort: dns, appProtocol: example.com/dns}
    - {name: dns-over-plain-udp, port: 53, nodePort: 30053, protocol: UDP, targetPort: 0}
---
# case: a headless Service needs no ports
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {clusterIP: None, ipFamilies: [IPv4, IPv6]}
---
# case: an alias
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {type: ExternalName, externalName: db.example.com.}
---
# case: affinity settings are dropped without affinity
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  ports: [{port: 80}]
  sessionAffinityConfig: {clientIP: {timeoutSeconds: 0}}
---
# case: no ports
apiVersion: v1
kind: Service
metadata: {name: web}
spec:  # expect: service-ports-required
  selector: {app: web}
---
# case: bad ports
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  ports:
    - {port: 80}  # expect: service-port-name
    - {name: HTTP, port: 81}  # expect: service-port-name
    - {name: web, port: 82}
    - {name: web, port: 83}  # expect: service-port-name
    - {name: high, port: 65536}  # expect: service-port-number
    - {name: again, port: 82}  # expect: service-port-repeated
    - {name: quoted, port: 84, targetPort: "8080"}  # expect: service-target-port
    - {name: far, port: 85, targetPort: 70000}  # expect: service-target-port
    - {name: grpc, port: 86, appProtocol: g rpc}  # expect: service-app-protocol
    - {name: node, port: 87, nodePort: 30080}  # expect: service-node-port
---
# case: bad node ports
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  type: NodePort
  ports:
    - {name: a, port: 80, nodePort: 30080}
    - {name: b, port: 81, nodePort: 30080}  # expect: service-port-repeated
    - {name: udp, port: 83, nodePort: 30080, protocol: UDP}  # expect: service-port-repeated
    - {name: c, port: 82, nodePort: 8080}  # expect: service-node-port-range (warning)
---
# case: a headless NodePort
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  type: NodePort
  clusterIP: None  # expect: service-headless-type
  ports: [{port: 80}]
---
# case: a bad alias
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  type: ExternalName
  externalName: https://db.example.com  # expect: service-external-name
  clusterIP: None  # expect: service-external-name
---
# case: a bad address
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  clusterIP: none  # expect: service-cluster-ip
  ports: [{port: 80}]
---
# case: clusterIPs without clusterIP
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  clusterIPs: [10.96.0.50]  # expect: service-cluster-ip
  ports: [{port: 80}]
---
# case: two addresses of one family
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  clusterIP: 10.96.0.50
  clusterIPs: [10.96.0.50, 10.96.0.51]  # expect: service-cluster-ip
  ipFamilyPolicy: PreferDualStack
  ports: [{port: 80}]
---
# case: a repeated family
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  ipFamilies: [IPv4, IPv4]  # expect: service-ip-families
  ports: [{port: 80}]
---
# case: a family that is not the address's
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  clusterIP: 10.96.0.50
  ipFamilies: [IPv6]  # expect: service-ip-families
  ports: [{port: 80}]
---
# case: two families without a dual-stack policy
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  ipFamilies: [IPv4, IPv6]  # expect: service-ip-families
  ports: [{port: 80}]
---
# case: settings of other types
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  ports: [{port: 80}]
  loadBalancerClass: example.com/internal  # expect: service-load-balancer-only
  allocateLoadBalancerNodePorts: false  # expect: service-load-balancer-only
  loadBalancerSourceRanges: [192.0.2.0/24]  # expect: service-load-balancer-only
  externalTrafficPolicy: Local  # expect: service-external-traffic
  healthCheckNodePort: 31000  # expect: service-external-traffic
---
# case: a bad load balancer
apiVersion: v1
kind: Service
metadata:
  name: web
  annotations:
    service.kubernetes.io/topology-mode: Auto  # expect: service-topology-annotations
    service.kubernetes.io/topology-aware-hints: Disabled
spec:
  type: LoadBalancer
  ports: [{port: 80}]
  selector: {app: my web}  # expect: label-value
  externalIPs: [127.0.0.1]  # expect: service-external-ip
  loadBalancerClass: my class  # expect: service-load-balancer-class
  loadBalancerSourceRanges:
    - " 192.0.2.0/24 "
    - 192.0.2.1  # expect: service-source-ranges
  sessionAffinity: ClientIP
  sessionAffinityConfig: {clientIP: {timeoutSeconds: 86401}}  # expect: service-affinity-timeout
  trafficDistribution: Close  # expect: service-traffic-distribution
---
# case: bad ranges in the annotation
apiVersion: v1
kind: Service
metadata:
  name: web
  annotations:
    service.beta.kubernetes.io/load-balancer-source-ranges: 192.0.2.0/24,office  # expect: service-source-ranges
spec: {type: LoadBalancer, ports: [{port: 80}]}
---
# case: a change of type clears what only the old type used
# old
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  type: LoadBalancer
  clusterIP: 10.96.0.60
  loadBalancerClass: example.com/internal
  externalTrafficPolicy: Local
  ports: [{port: 80, nodePort: 30080}]
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  loadBalancerClass: example.com/internal
  externalTrafficPolicy: Local
  ports: [{port: 80, nodePort: 30080}]
---
# case: a load balancer keeps its settings
# old
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {type: LoadBalancer, externalTrafficPolicy: Local, healthCheckNodePort: 31001, ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {type: LoadBalancer, externalTrafficPolicy: Local, healthCheckNodePort: 31001, ports: [{port: 81}]}
---
# case: a load balancer's fixed settings change
# old
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  type: LoadBalancer
  clusterIP: 10.96.0.61
  externalTrafficPolicy: Local
  healthCheckNodePort: 31002
  ports: [{port: 80}]
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  type: LoadBalancer
  clusterIP: 10.96.0.62  # expect: service-cluster-ip-immutable
  loadBalancerClass: example.com/internal  # expect: service-load-balancer-immutable
  externalTrafficPolicy: Local
  healthCheckNodePort: 31003  # expect: service-load-balancer-immutable
  ports: [{port: 80}]
---
# case: an assigned address cannot become None
# old
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  clusterIP: None  # expect: service-cluster-ip-immutable (error)
  ports: [{port: 80}]
---
# case: but it may be written down
# old
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  clusterIP: 10.96.0.63  # expect: service-cluster-ip-immutable (warning)
  ports: [{port: 80}]
---
# case: another first family
# old
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {ipFamilies: [IPv4], ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  ipFamilies: [IPv6]  # expect: service-cluster-ip-immutable
  ports: [{port: 80}]
---
# case: leaving None out keeps it
# old
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {clusterIP: None, ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:  # expect: service-headless-type
  type: NodePort
  ports: [{port: 80}]
---
# case: a second family is dropped without the policy
# old
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {clusterIP: None, ipFamilies: [IPv4, IPv6]}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {clusterIP: None, ipFamilies: [IPv4]}  # expect: service-ip-families
---
# case: an assigned health check port is written down
# old
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {type: LoadBalancer, externalTrafficPolicy: Local, ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  healthCheckNodePort: 31004  # expect: service-load-balancer-immutable (warning)
  ports: [{port: 80}]
---
# case: the health check needs a node port of its own
apiVersion: v1
kind: Service
metadata: {name: edge}
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  healthCheckNodePort: 30080
  ports: [{port: 80, nodePort: 30080}]  # expect: service-port-repeated
---
# case: the newer traffic distributions need their gate
# component: kubernetes=1.33
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {ports: [{port: 80}], trafficDistribution: PreferSameNode}  # expect: service-traffic-distribution (error)
