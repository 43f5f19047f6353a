# Each object leaves out all that it may. The changes of a kind's first sample are sent to it as merge patches.
- object:
    apiVersion: v1
    kind: PodTemplate
    metadata: {name: sample}
    template: &template
      metadata: {labels: &labels {app: sample}}
      spec: &pod
        serviceAccountName: default
        containers:
        - name: http
          image: app:1
          ports: [{containerPort: 80}]
          env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]
          resources: {limits: {cpu: 1}}
          livenessProbe: &get {httpGet: {port: 80}}
          readinessProbe: *get
          startupProbe: *get
          lifecycle: {postStart: *get, preStop: *get}
        - name: grpc
          image: app:1
          livenessProbe: &call {grpc: {port: 81}}
          readinessProbe: *call
          startupProbe: *call
        initContainers: # only a sidecar may have probes
        - name: http-sidecar
          image: app:1
          restartPolicy: Always
          ports: [{containerPort: 82}]
          env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]
          resources: {limits: {cpu: 1}}
          livenessProbe: *get
          readinessProbe: *get
          startupProbe: *get
          lifecycle: {postStart: *get, preStop: *get}
        - {name: grpc-sidecar, image: "app:1", restartPolicy: Always, livenessProbe: *call, readinessProbe: *call, startupProbe: *call}
        volumes:
        - {name: secret, secret: {secretName: a}}
        - {name: config, configMap: {name: a}}
        - {name: host, hostPath: {path: /data}}
        - {name: empty, emptyDir: {}}
        - {name: claim, persistentVolumeClaim: {claimName: a}}
        - {name: driver, csi: {driver: example.com}}
        - {name: downward, downwardAPI: &downward {items: [{path: name, fieldRef: {fieldPath: metadata.name}}]}}
        - {name: projected, projected: {sources: [{downwardAPI: *downward}, {serviceAccountToken: {path: token}}]}}
        - name: ephemeral
          ephemeral: {volumeClaimTemplate: {spec: &claim {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}
  changes: [{template: {spec: {hostname: other}}}]
- object: {apiVersion: v1, kind: Pod, metadata: {name: sample}, spec: *pod}
  changes: [{spec: {activeDeadlineSeconds: 60}}]
- object: {apiVersion: v1, kind: ReplicationController, metadata: {name: sample}, spec: {template: *template}}
  changes: &scale [{spec: {replicas: 2}}]
- object: {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: sample}, spec: &workload {selector: &selector {matchLabels: *labels}, template: *template}}
  changes: *scale

- object: {apiVersion: apps/v1, kind: Deployment, metadata: {name: sample}, spec: *workload}
  changes: *scale
- object: {apiVersion: apps/v1, kind: Deployment, metadata: {name: rolling}, spec: {<<: *workload, strategy: {type: RollingUpdate}}}
- object: {apiVersion: apps/v1, kind: Deployment, metadata: {name: limits}, spec: {<<: *workload, strategy: {rollingUpdate: {}}}}
- object: {apiVersion: apps/v1, kind: Deployment, metadata: {name: recreate}, spec: {<<: *workload, strategy: {type: Recreate}}}

- object: {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: sample}, spec: *workload}
  changes: [{spec: {minReadySeconds: 2}}]
- object: {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: rolling}, spec: {<<: *workload, updateStrategy: {type: RollingUpdate}}}
- object: {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: limits}, spec: {<<: *workload, updateStrategy: {rollingUpdate: {}}}}
- object: {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: manual}, spec: {<<: *workload, updateStrategy: {type: OnDelete}}}

- object: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: sample}, spec: *workload}
  changes: *scale
- object: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: rolling}, spec: {<<: *workload, updateStrategy: {type: RollingUpdate}}}
- object:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: claims}
    spec:
      <<: *workload
      updateStrategy: {rollingUpdate: {}}
      persistentVolumeClaimRetentionPolicy: {}
      volumeClaimTemplates: [{metadata: {name: data}, spec: *claim}]

- object:
    apiVersion: batch/v1
    kind: Job
    metadata: {name: sample}
    spec: &job {template: {spec: {<<: *pod, restartPolicy: Never}}}
  changes: [{spec: {parallelism: 2}}]
- object:
    apiVersion: batch/v1
    kind: Job
    metadata: {name: parallel}
    spec: {<<: *job, parallelism: 2, podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}}
- object: {apiVersion: batch/v1, kind: CronJob, metadata: {name: sample}, spec: {schedule: "@daily", jobTemplate: {spec: *job}}}
  changes: [{spec: {suspend: true}}]

- object: {apiVersion: apps/v1, kind: ControllerRevision, metadata: {name: sample}, revision: 1, data: {}}
  changes: [{revision: 2}]
- object: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: sample}, spec: {minAvailable: 1, selector: *selector}}
  changes: [{spec: {minAvailable: 2}}]
- object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: sample}
    spec: &autoscaler {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: sample}}
  changes: [{spec: {maxReplicas: 4}}]
- object: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: up}, spec: {<<: *autoscaler, behavior: {scaleUp: {}}}}
- object: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: down}, spec: {<<: *autoscaler, behavior: {scaleDown: {}}}}
