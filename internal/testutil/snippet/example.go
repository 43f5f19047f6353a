package snippet

import (
	"fmt"
	"strings"

	"github.com/conflictlint/conflictlint/internal/lint/check"
)

// DesiredDeployment is a function that snippets may call. Its result lacks the server's defaults.
const DesiredDeployment = `
func desiredDeployment(w *v1.Widget) *appsv1.Deployment {
	pods := map[string]string{"widget": w.Name}
	return &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name, Annotations: map[string]string{"image": w.Spec.Image}},
		Spec: appsv1.DeploymentSpec{Selector: &metav1.LabelSelector{MatchLabels: pods}, Template: corev1.PodTemplateSpec{
			ObjectMeta: metav1.ObjectMeta{Labels: pods},
			Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "app", Image: w.Spec.Image}}},
		}},
	}
}
`

// reconciler surrounds an example that declares no function.
const reconciler = `
type Reconciler struct{ client.Client }

func Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Owns(&appsv1.Deployment{}).Complete(&Reconciler{mgr.GetClient()})
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	%s
}
`

// granted holds the declarations that the examples take for granted, each with the text that shows a need for it.
var granted = []struct{ use, decls string }{
	{"log.", "\nvar log = ctrl.Log\n"},
	{"(Defaulter)", "\ntype Defaulter struct{}\n"},
	{"desiredDeployment(", DesiredDeployment},
	{"setupSpec(", `
func setupSpec(w *v1.Widget) batchv1.JobSpec {
	return batchv1.JobSpec{Template: corev1.PodTemplateSpec{Spec: corev1.PodSpec{
		RestartPolicy: corev1.RestartPolicyNever,
		Containers:    []corev1.Container{{Name: "setup", Image: w.Spec.Image}},
	}}}
}
`},
	{"*Health)", `
type (
	Health  struct{ client.Client }
	Rollout struct{ client.Client }
)

func Setup(mgr ctrl.Manager) error {
	c := mgr.GetClient()
	return errors.Join(
		ctrl.NewControllerManagedBy(mgr).Named("health").For(&v1.Widget{}).
			Watches(&corev1.ConfigMap{}, &handler.EnqueueRequestForObject{}).
			Complete(reconcile.AsReconciler[*v1.Widget](c, &Health{c})),
		ctrl.NewControllerManagedBy(mgr).Named("rollout").For(&v1.Widget{}).
			Watches(&corev1.ConfigMap{}, &handler.EnqueueRequestForObject{}).
			Complete(reconcile.AsReconciler[*v1.Widget](c, &Rollout{c})),
	)
}
`},
}

// Example returns the code under the label "Wrong" or "Right" in a check's explanation, as the declarations of a
// package. If they make up controllers, the function Setup adds those to a manager.
func Example(c check.Check, label string) string {
	_, code, _ := strings.Cut(c.Text, label+":\n\n```go\n") // a test of the checks finds a missing example
	code, _, _ = strings.Cut(code, "\n```")
	decls := code + "\n"
	if !strings.HasPrefix(code, "func ") {
		decls = fmt.Sprintf(reconciler, code)
	}
	for _, g := range granted {
		if strings.Contains(code, g.use) {
			decls += g.decls
		}
	}
	return decls
}
