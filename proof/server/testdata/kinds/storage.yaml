- object:
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: sample}
    spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, hostPath: {path: /data}}
  changes: [{spec: {capacity: {storage: 2Gi}}}]
- object: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: sample}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
  changes: [{spec: {volumeName: sample}}]
- object: {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: sample}, provisioner: example.com/a}
  changes: [{allowVolumeExpansion: true}]
- object: {apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: example.com}}
  changes: [{spec: {requiresRepublish: true}}]
- object: {apiVersion: storage.k8s.io/v1, kind: CSINode, metadata: {name: sample}}
  changes: [{spec: {drivers: [{name: example.com, nodeID: a}]}}]
- object: {apiVersion: storage.k8s.io/v1, kind: CSIStorageCapacity, metadata: {name: sample}, storageClassName: sample}
  changes: [{capacity: 1Gi}]
- object: {apiVersion: storage.k8s.io/v1, kind: VolumeAttachment, metadata: {name: sample}, spec: {attacher: example.com, nodeName: a, source: {persistentVolumeName: a}}}
- object: {apiVersion: storage.k8s.io/v1, kind: VolumeAttributesClass, metadata: {name: sample}, driverName: example.com, parameters: {speed: fast}}
