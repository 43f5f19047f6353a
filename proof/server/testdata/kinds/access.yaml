- object: {apiVersion: v1, kind: ServiceAccount, metadata: {name: sample}}
  changes: [{automountServiceAccountToken: false}]
- object: {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: sample}, rules: &rules [{apiGroups: [""], resources: [pods], verbs: [get]}]}
  changes: [{rules: []}]
- object: {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: sample}, rules: *rules}
  changes: [{rules: []}]
- object:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata: {name: sample}
    roleRef: &role {kind: ClusterRole, name: sample}
    subjects: &subjects [{kind: User, name: a}, {kind: Group, name: a}, {kind: ServiceAccount, namespace: default, name: sample}]
  changes: [{subjects: []}]
- object: {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: sample}, roleRef: *role, subjects: *subjects}
  changes: [{subjects: []}]
- object:
    apiVersion: certificates.k8s.io/v1
    kind: CertificateSigningRequest
    metadata: {name: sample}
    spec:
      signerName: example.com/a
      usages: [client auth]
      request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHUU1FUUNBUUF3RVRFUE1BMEdBMVVFQXd3R2MyRnRjR3hsTUNvd0JRWURLMlZ3QXlFQVFtSU44Rmx3MVBMaQpNSncwZmJKTTdSNWJ6Vy9oVWpMNGpydlNkeTF5UmMrZ0FEQUZCZ01yWlhBRFFRQTR1RlUyN2NMZTRSbldkK3lqCmY0eU9wL0U1bWpwd3BZMXNjYWNCMk9Fam5zUjluRHVtMGtoMjdJczJXaWlaZ09XN0YvM0NBOGpHYVV5M3AwR24KMjI0QQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
