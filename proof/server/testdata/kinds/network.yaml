- object: {apiVersion: v1, kind: Service, metadata: {name: sample}, spec: {ports: &ports [{port: 80}]}}
  changes: [{spec: {selector: {app: other}}}]
- object: {apiVersion: v1, kind: Service, metadata: {name: headless}, spec: {clusterIP: None, ports: *ports}}
- object: {apiVersion: v1, kind: Service, metadata: {name: node}, spec: {type: NodePort, sessionAffinity: ClientIP, ports: *ports}}
- object: {apiVersion: v1, kind: Service, metadata: {name: balanced}, spec: {type: LoadBalancer, ports: *ports}}
- object: {apiVersion: v1, kind: Service, metadata: {name: alias}, spec: {type: ExternalName, externalName: example.com, ports: *ports}}
- object: {apiVersion: v1, kind: Endpoints, metadata: {name: sample}, subsets: [{addresses: [{ip: 192.0.2.1}], ports: *ports}]}
  changes: [{subsets: []}]
- object: {apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, metadata: {name: sample}, addressType: IPv4, endpoints: [{addresses: [192.0.2.1]}], ports: *ports}
  changes: [{endpoints: []}, {ports: []}]
- object:
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: sample}
    spec: {rules: [{http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: sample, port: {number: 80}}}}]}}]}
  changes: [{spec: {ingressClassName: other}}]
- object: {apiVersion: networking.k8s.io/v1, kind: IngressClass, metadata: {name: sample}, spec: {controller: example.com/a, parameters: {kind: Settings, name: a}}}
  changes: [{spec: {parameters: {name: b}}}]
- object: {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: sample}, spec: {ingress: [{ports: *ports}], egress: [{ports: *ports}]}}
  changes: [{spec: {podSelector: {matchLabels: {app: other}}}}]
- object: {apiVersion: networking.k8s.io/v1, kind: IPAddress, metadata: {name: 192.0.2.1}, spec: {parentRef: {resource: widgets, group: example.com, name: a}}}
- object: {apiVersion: networking.k8s.io/v1, kind: ServiceCIDR, metadata: {name: sample}, spec: {cidrs: [127.3.0.0/24]}}
