# The rules match a group that does not exist and the Service is never made, so the server calls no webhook.
- object:
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingWebhookConfiguration
    metadata: {name: sample}
    webhooks: &webhooks
    - name: hook.example.com
      admissionReviewVersions: [v1]
      sideEffects: None
      clientConfig: &absent {service: {namespace: default, name: absent}}
      rules: &rules [{apiGroups: [absent.example.com], apiVersions: [v1], resources: [widgets], operations: [CREATE]}]
  changes: [{webhooks: []}]
- object: {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: sample}, webhooks: *webhooks}
  changes: [{webhooks: []}]
- object:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata: {name: sample}
    spec: {validations: [{expression: "true"}], matchConstraints: &match {resourceRules: *rules, excludeResourceRules: *rules}}
  changes: [{spec: {failurePolicy: Ignore}}]
- object:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata: {name: sample}
    spec: {policyName: sample, validationActions: [Warn], matchResources: *match}
  changes: [{spec: {validationActions: [Audit]}}]
- object:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: widgets.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {plural: widgets, kind: Widget}
      versions: &versions [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
  changes: [{spec: {names: {shortNames: [wd]}}}]
- object:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: gadgets.example.com}
    spec:
      group: example.com
      scope: Namespaced
      versions: *versions
      names: {plural: gadgets, kind: Gadget}
      conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: *absent}}
- object:
    apiVersion: apiregistration.k8s.io/v1
    kind: APIService
    metadata: {name: v1.absent.example.com}
    spec: {<<: *absent, group: absent.example.com, version: v1, groupPriorityMinimum: 100, versionPriority: 1}
  changes: [{spec: {versionPriority: 2}}]
