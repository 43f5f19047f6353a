package ownedmutation

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	apiadmission "k8s.io/apiserver/pkg/admission"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"example.com/fixtures/runaway/owned-mutation/images"
)

// A defaulter changes a ReplicaSet's pod template.
type replicaSets struct{}

func (replicaSets) Default(_ context.Context, rs *appsv1.ReplicaSet) error {
	rs.Spec.Template.Spec.PriorityClassName = "standard" // want "owned-mutation warning"
	return nil
}

// An untyped defaulter changes a Job's, in a generic function in another package.
type jobs struct{}

func (jobs) Default(_ context.Context, obj runtime.Object) error {
	job, ok := obj.(*batchv1.Job)
	if !ok {
		return fmt.Errorf("not a Job: %T", obj)
	}
	images.Mirror(&job.Spec.Template.Spec) // want "owned-mutation warning"
	return nil
}

func Setup(mgr ctrl.Manager) error {
	return errors.Join(
		ctrl.NewWebhookManagedBy(mgr, &appsv1.ReplicaSet{}).WithDefaulter(replicaSets{}).Complete(),
		ctrl.NewWebhookManagedBy(mgr, &batchv1.Job{}).WithCustomDefaulter(jobs{}).Complete(),
	)
}

// A raw handler answers with a patch.
type sidecars struct{ decoder admission.Decoder }

func (h *sidecars) Handle(_ context.Context, req admission.Request) admission.Response {
	rs := &appsv1.ReplicaSet{}
	if err := h.decoder.Decode(req, rs); err != nil {
		return admission.Errored(http.StatusBadRequest, err)
	}
	rs.Spec.Template.Spec.Containers = append(rs.Spec.Template.Spec.Containers, corev1.Container{Name: "proxy"}) // want "owned-mutation warning"
	data, err := json.Marshal(rs)
	if err != nil {
		return admission.Errored(http.StatusInternalServerError, err)
	}
	return admission.PatchResponseFromRaw(req.Object.Raw, data)
}

// An API server's admission plugin.
type plugin struct{ *apiadmission.Handler }

func (plugin) Admit(_ context.Context, a apiadmission.Attributes, _ apiadmission.ObjectInterfaces) error {
	if rs, ok := a.GetObject().(*appsv1.ReplicaSet); ok {
		rs.Spec.Template.Spec.SchedulerName = "packed" // want "owned-mutation warning"
	}
	return nil
}

// Right: Pods only.
type pods struct{}

func (pods) Default(_ context.Context, pod *corev1.Pod) error {
	images.Mirror(&pod.Spec)
	return nil
}

// Right: a type that defaults itself.
type Runner struct {
	metav1.TypeMeta
	metav1.ObjectMeta
	Spec struct{ Template corev1.PodTemplateSpec }
}

func (r *Runner) Default() { r.Spec.Template.Spec.SchedulerName = "packed" }

// Right: the same in knative's form.
func (r *Runner) SetDefaults(context.Context) { r.Spec.Template.Spec.SchedulerName = "packed" }

// Right: a check of the controller owner.
type unowned struct{}

func (unowned) Default(_ context.Context, rs *appsv1.ReplicaSet) error {
	if metav1.GetControllerOf(rs) != nil {
		return nil
	}
	rs.Spec.Template.Spec.PriorityClassName = "standard"
	return nil
}

// Right: a loop over the owner references is such a check.
type looped struct{}

func (looped) Default(_ context.Context, job *batchv1.Job) error {
	for _, owner := range job.GetOwnerReferences() {
		if ptr.Deref(owner.Controller, false) {
			return nil
		}
	}
	images.Mirror(&job.Spec.Template.Spec)
	return nil
}

// Right: the object's own labels are not part of the template.
type labeller struct{}

func (labeller) Default(_ context.Context, rs *appsv1.ReplicaSet) error {
	metav1.SetMetaDataLabel(&rs.ObjectMeta, "example.com/seen", "true")
	return nil
}

// Right: this is no admission mutator.
func Build(rs *appsv1.ReplicaSet) { images.Mirror(&rs.Spec.Template.Spec) }
