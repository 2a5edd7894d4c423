# case: valid Endpoints
apiVersion: v1  # expect: deprecated-api
kind: Endpoints
metadata: {name: db}
subsets:
  - addresses: [{ip: 192.0.2.10, hostname: db-0, nodeName: node-1.example.com}]
    notReadyAddresses: [{ip: "2001:db8::1"}]
    ports:
      - {name: sql, port: 5432, appProtocol: postgresql}
      - {name: metrics, port: 9187}
---
# case: bad Endpoints
apiVersion: v1  # expect: deprecated-api
kind: Endpoints
metadata: {name: db}
subsets:
  - ports: [{port: 5432}]  # expect: endpoints-subset
  - addresses:
      - ip: db.example.com  # expect: endpoint-address
      - ip: 169.254.0.1  # expect: endpoint-address
      - {ip: 192.0.2.10, hostname: db.example}  # expect: endpoint-host
      - {ip: 192.0.2.11, nodeName: Node_1}  # expect: endpoint-host
    ports:
      - {port: 5432}  # expect: endpoint-port
      - {name: SQL, port: 5433}  # expect: endpoint-port
      - {name: high, port: 65536}  # expect: endpoint-port
      - {name: app, port: 80, appProtocol: a b}  # expect: endpoint-port
---
# case: a valid slice
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: db-1}
addressType: IPv4
ports: [{name: sql, port: 5432, protocol: TCP, appProtocol: postgresql}, {port: 9187}]
endpoints:
  - addresses: [192.0.2.10]
    hostname: db-0
    nodeName: node-1
    zone: a
    conditions: {ready: true}
    hints: {forZones: [{name: a}, {name: b}], forNodes: [{name: node-1}]}
---
# case: a slice of names
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: db-1}
addressType: FQDN
endpoints:
  - addresses: [db.example.com.]
  - addresses: [db]  # expect: endpoint-address
---
# case: a bad slice
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: db-1}
addressType: IPv4
ports:
  - {name: sql, port: 5432}
  - {name: sql, port: 5433}  # expect: endpoint-port
endpoints:
  - addresses: ["2001:db8::1"]  # expect: endpoint-address
  - addresses: [192.0.2.10]
    hints: {forZones: [{name: a}, {name: a}]}  # expect: endpoint-hints
  - addresses: [192.0.2.11]
    hints: {forZones: [{name: zone a}]}  # expect: endpoint-hints
  - addresses: [192.0.2.12]
    hints:
      forZones: [{name: a}, {name: b}, {name: c}, {name: d}, {name: e}, {name: f}, {name: g}, {name: h}, {name: i}]  # expect: endpoint-slice-size
---
# case: the same address type
# old
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: db-1}
addressType: IPv4
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: db-1}
addressType: IPv4
endpoints: [{addresses: [192.0.2.10]}]
---
# case: another address type
# old
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: db-1}
addressType: IPv4
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: db-1}
addressType: IPv6  # expect: endpoint-slice-address-type-immutable
---
# case: an IPv6 address has one spelling
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: db}
addressType: IPv6
endpoints:
  - addresses: ["2001:db8::1"]
  - addresses: ["2001:DB8::2"]  # expect: endpoint-address "2001:db8::2"
  - addresses: ["02001:db8::3"]  # expect: endpoint-address "2001:db8::3"
