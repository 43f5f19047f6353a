package observe

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"

	"github.com/conflictlint/conflictlint/proof/cluster"
	"github.com/conflictlint/conflictlint/proof/widgets"
)

// interim holds the JSON of the values that a program may store on the way to its own.
var interim = []string{`"interim"`, `"1970-01-01T00:01:00Z"`}

func oldEntry() map[string]string { return map[string]string{"value": "old"} }

func (r *run) must(err error) {
	r.t.Helper()
	cluster.Must(r.t, err)
}

func (r *run) createSecrets() {
	for i := range 8 {
		r.must(r.Client.Create(r.t.Context(), &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: "secret" + strconv.Itoa(i)}}))
	}
}

// createObjects makes a Widget, and its child if the program changes one. Each field that a program may set has an old value.
func (r *run) createObjects(name string) {
	ctx := r.t.Context()
	r.name = name
	w := &v1.Widget{
		ObjectMeta: metav1.ObjectMeta{Name: name, Annotations: oldEntry()},
		Spec:       v1.WidgetSpec{Size: 1, Image: "old", Settings: map[string]string{}},
	}
	for i := range 16 {
		w.Spec.Settings["key"+strconv.Itoa(i)] = "value"
	}
	r.must(r.Client.Create(ctx, w))

	child := metav1.ObjectMeta{
		Name: name, Annotations: oldEntry(),
		OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(w, widgets.Version.WithKind("Widget"))},
	}
	pods, longAgo := map[string]string{"app": "widget"}, metav1.Unix(1e9, 0)
	switch r.Kind {
	case "ConfigMap":
		r.must(r.Client.Create(ctx, &corev1.ConfigMap{ObjectMeta: child, Data: oldEntry()}))
	case "Deployment":
		r.must(r.Client.Create(ctx, &appsv1.Deployment{ObjectMeta: child, Spec: appsv1.DeploymentSpec{
			Selector: &metav1.LabelSelector{MatchLabels: pods},
			Template: corev1.PodTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{Labels: pods, Annotations: oldEntry()},
				Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "app", Image: "app:1"}}},
			},
		}}))
	default:
		w.Status = v1.WidgetStatus{
			Message: "old", Members: []string{"old"}, Settings: oldEntry(), LastSync: &longAgo,
			Conditions: []metav1.Condition{{Type: "Ready", Status: metav1.ConditionFalse, Reason: "Old", Message: "old", LastTransitionTime: longAgo}},
		}
		r.must(r.Client.Status().Update(ctx, w))
	}
	r.old = r.field(r.Path)
}

func (r *run) deleteWidget() {
	r.must(r.Client.Delete(r.t.Context(), &v1.Widget{ObjectMeta: metav1.ObjectMeta{Name: r.name}}))
}

// target returns a blank of the object that the program changes.
func (r *run) target() client.Object {
	o := map[string]client.Object{"Widget": &v1.Widget{}, "ConfigMap": &corev1.ConfigMap{}, "Deployment": &appsv1.Deployment{}}[r.Kind]
	o.SetName(r.name)
	return o
}

// touch changes that object as a rival.
func (r *run) touch() error {
	r.must(r.Client.Patch(r.t.Context(), r.target(), client.RawPatch(types.MergePatchType, []byte(`{"metadata":{"labels":{"rival":"true"}}}`))))
	r.CatchUp()
	return nil
}

// field returns the JSON that the server has for a field of that object.
func (r *run) field(path []string) string {
	o := r.target()
	r.must(r.Client.Get(r.t.Context(), client.ObjectKeyFromObject(o), o))
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(o)
	r.must(err)
	value, _, err := unstructured.NestedFieldNoCopy(content, path...)
	r.must(err)
	text, err := json.Marshal(value)
	r.must(err)
	return string(text)
}

func (r *run) isStored() bool {
	now := r.field(r.Path)
	return now != r.old && !slices.ContainsFunc(interim, func(value string) bool { return strings.Contains(now, value) })
}
