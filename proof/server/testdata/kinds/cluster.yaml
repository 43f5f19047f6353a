- object: {apiVersion: v1, kind: ConfigMap, metadata: {name: sample}}
  changes: [{data: {a: b}}]
- object: {apiVersion: v1, kind: Secret, metadata: {name: sample}}
  changes: [{data: {a: Yg==}}]
- object: {apiVersion: v1, kind: Namespace, metadata: {name: sample}}
- object: {apiVersion: v1, kind: Node, metadata: {name: sample}}
  changes: [{spec: {unschedulable: true}}]
- object: # in another namespace, or it would apply to the Pod
    apiVersion: v1
    kind: LimitRange
    metadata: {name: sample, namespace: sample}
    spec: {limits: [{type: PersistentVolumeClaim, max: {storage: 1Ti}}, {type: Container, max: {cpu: 1}}]}
  changes: [{spec: {limits: []}}]
- object: {apiVersion: v1, kind: LimitRange, metadata: {name: limited, namespace: sample}, spec: {limits: [{type: Container, default: {cpu: 1}}]}}
- object: {apiVersion: v1, kind: ResourceQuota, metadata: {name: sample}}
  changes: [{spec: {hard: {count/widgets.example.com: 1}}}]
- object: {apiVersion: v1, kind: Event, metadata: {name: sample}, involvedObject: {namespace: default}}
  changes: [{count: 2}]
- object:
    apiVersion: events.k8s.io/v1
    kind: Event
    metadata: {name: newer}
    eventTime: "2026-01-01T00:00:00.000000Z"
    regarding: {namespace: default}
    reportingController: example.com/a
    reportingInstance: a
    type: Normal
    action: Sync
    reason: Synced
- object: {apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {name: sample}}
  changes: [{spec: {holderIdentity: a}}]
- object: {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: sample}, handler: a}
  changes: [{scheduling: {nodeSelector: {a: b}}}]
- object: {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: sample}, value: 1}
  changes: [{description: other}]
- object: {apiVersion: flowcontrol.apiserver.k8s.io/v1, kind: FlowSchema, metadata: {name: sample}, spec: {priorityLevelConfiguration: {name: sample}}}
  changes: [{spec: {matchingPrecedence: 900}}]
- object:
    apiVersion: flowcontrol.apiserver.k8s.io/v1
    kind: PriorityLevelConfiguration
    metadata: {name: sample}
    spec: {type: Limited, limited: {limitResponse: {type: Queue, queuing: {}}}}
  changes: [{spec: {limited: {lendablePercent: 10}}}]
- object: {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: sample}}
  changes: [{spec: {selectors: [{cel: {expression: "true"}}]}}]
- object:
    apiVersion: resource.k8s.io/v1
    kind: ResourceClaim
    metadata: {name: sample}
    spec: &claim
      devices:
        requests:
        - {name: one, exactly: {deviceClassName: sample}}
        - {name: all, exactly: {deviceClassName: sample, allocationMode: All}}
        - {name: first, firstAvailable: [{name: one, deviceClassName: sample}, {name: all, deviceClassName: sample, allocationMode: All}]}
- object: {apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, metadata: {name: sample}, spec: {spec: *claim}}
- object:
    apiVersion: resource.k8s.io/v1
    kind: ResourceSlice
    metadata: {name: sample}
    spec: {driver: example.com, allNodes: true, pool: {name: a, resourceSliceCount: 1}}
  changes: [{spec: {pool: {generation: 2}}}]
