# An audit policy for "conflictlint audit": every write, with its bodies unless those may hold a secret.
apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [RequestReceived]
omitManagedFields: true
rules:
  - level: None
    users: [system:apiserver]
  - level: None
    resources:
      - {group: "", resources: [events, serviceaccounts/token]}
      - {group: events.k8s.io}
      - {group: coordination.k8s.io}
      - {group: authentication.k8s.io}
      - {group: authorization.k8s.io}
  - level: Metadata
    verbs: [create, update, patch, delete]
    resources:
      - {group: "", resources: [secrets]}
  - level: RequestResponse
    verbs: [create, update, patch, delete]
