# Objects that meet the conditions of the table of injections.
- object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: sample}
    spec: &workload
      replicas: 1
      selector: {matchLabels: &labels {app: sample}}
      template: &template {metadata: {labels: *labels}, spec: {containers: &containers [{name: app, image: "app:1"}]}}
- object: # the Deployment adopts it
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: adopted, labels: *labels}
    spec: *workload
- object: {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: sample}, spec: *workload}
- object: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: sample}, spec: *workload}
- object: {apiVersion: v1, kind: ReplicationController, metadata: {name: sample}, spec: {replicas: 1, template: *template}}
- object: {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: sample}, spec: {selector: {matchLabels: *labels}, template: *template}}
- object: {apiVersion: batch/v1, kind: Job, metadata: {name: sample}, spec: {template: {spec: {restartPolicy: Never, containers: *containers}}}}
- object: {apiVersion: v1, kind: Pod, metadata: {name: sample}, spec: {containers: *containers, initContainers: [{name: init, image: "app:1"}]}}

# An autoscaler needs no metrics to raise its target to the minimum.
- object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: deployment}
    spec: {minReplicas: 2, maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: sample}}
- object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: replicaset}
    spec: {minReplicas: 2, maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: ReplicaSet, name: sample}}
- object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: statefulset}
    spec: {minReplicas: 2, maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: StatefulSet, name: sample}}
- object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: replicationcontroller}
    spec: {minReplicas: 2, maxReplicas: 3, scaleTargetRef: {apiVersion: v1, kind: ReplicationController, name: sample}}

- object: {apiVersion: v1, kind: Service, metadata: {name: sample}, spec: {type: LoadBalancer, externalTrafficPolicy: Local, ports: [{port: 80}]}}
- object: {apiVersion: v1, kind: Namespace, metadata: {name: sample}}
- object: {apiVersion: v1, kind: Node, metadata: {name: sample}}
- object:
    apiVersion: v1
    kind: Secret
    metadata: {name: sample, annotations: {kubernetes.io/service-account.name: default}}
    type: kubernetes.io/service-account-token
- object:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata: {name: sample}
    aggregationRule: {clusterRoleSelectors: [{matchLabels: {rbac.authorization.k8s.io/aggregate-to-view: "true"}}]}
- object:
    apiVersion: certificates.k8s.io/v1
    kind: CertificateSigningRequest
    metadata: {name: sample}
    spec:
      signerName: example.com/a
      usages: [client auth]
      request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHUU1FUUNBUUF3RVRFUE1BMEdBMVVFQXd3R2MyRnRjR3hsTUNvd0JRWURLMlZ3QXlFQVFtSU44Rmx3MVBMaQpNSncwZmJKTTdSNWJ6Vy9oVWpMNGpydlNkeTF5UmMrZ0FEQUZCZ01yWlhBRFFRQTR1RlUyN2NMZTRSbldkK3lqCmY0eU9wL0U1bWpwd3BZMXNjYWNCMk9Fam5zUjluRHVtMGtoMjdJczJXaWlaZ09XN0YvM0NBOGpHYVV5M3AwR24KMjI0QQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K

- object:
    apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata: {name: sample, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}
    provisioner: example.com/a
- object: {apiVersion: storage.k8s.io/v1, kind: VolumeAttributesClass, metadata: {name: sample}, driverName: example.com, parameters: {speed: fast}}
- object:
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: sample}
    spec: {storageClassName: sample, accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, hostPath: {path: /data}}
- object: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: sample}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
