package plain

import (
	"context"

	"github.com/openshift/library-go/pkg/operator/v1helpers"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/gentype"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// An alias of the client.
type kube = client.Client

func Alias(ctx context.Context, c kube, w *v1.Widget) error {
	return c.Update(ctx, w) // want "plain warning"
}

// A client embedded two levels down.
type (
	base    struct{ client.Client }
	layered struct{ *base }
)

func (l layered) Save(ctx context.Context, w *v1.Widget) error {
	return l.Update(ctx, w) // want "plain warning"
}

// A method value.
func MethodValue(ctx context.Context, c client.Client, w *v1.Widget) error {
	update := c.Update
	return update(ctx, w) // want "plain warning"
}

// A method expression.
func MethodExpression(ctx context.Context, c client.Client, w *v1.Widget) error {
	return client.Client.Update(c, ctx, w) // want "plain warning"
}

// A receiver whose type is a type parameter.
func TypeParameter[C client.Writer](ctx context.Context, c C, w *v1.Widget) error {
	return c.Update(ctx, w) // want "plain warning"
}

// A method of a generic type.
type Repository[T client.Object] struct{ c client.Client }

func (r Repository[T]) Save(ctx context.Context, obj T) error {
	return r.c.Update(ctx, obj) // want "plain warning"
}

// The results of one call as the arguments of the next.
func Spread(ctx context.Context, c client.Client, w *v1.Widget) error {
	return c.Update(arguments(ctx, w)) // want "plain warning"
}

func arguments(ctx context.Context, w *v1.Widget) (context.Context, client.Object) { return ctx, w }

// The project's narrow interface over controller-runtime.
type Updater interface {
	Update(ctx context.Context, obj client.Object, opts ...client.UpdateOption) error
}

func Narrow(ctx context.Context, u Updater, w *v1.Widget) error {
	return u.Update(ctx, w) // want "plain warning"
}

// The project's narrow interface over a typed client.
type StatusUpdater interface {
	UpdateStatus(context.Context, *v1.Widget, metav1.UpdateOptions) (*v1.Widget, error)
}

func NarrowTyped(ctx context.Context, u StatusUpdater, w *v1.Widget) error {
	_, err := u.UpdateStatus(ctx, w, metav1.UpdateOptions{}) // want "plain warning"
	return err
}

// A built-in typed client.
func BuiltIn(ctx context.Context, cs kubernetes.Interface, cm *corev1.ConfigMap) error {
	_, err := cs.CoreV1().ConfigMaps(cm.Namespace).Update(ctx, cm, metav1.UpdateOptions{}) // want "plain warning"
	return err
}

// The generic client beneath the typed ones.
func Gentype(ctx context.Context, widgets *gentype.Client[*v1.Widget], w *v1.Widget) error {
	_, err := widgets.Update(ctx, w, metav1.UpdateOptions{}) // want "plain warning"
	return err
}

// library-go's operator client.
func OperatorClient(ctx context.Context, operator v1helpers.OperatorClient) error {
	_, status, version, err := operator.GetOperatorState()
	if err != nil {
		return err
	}
	_, err = operator.UpdateOperatorStatus(ctx, version, status) // want "plain warning"
	return err
}

// An Unstructured, of unknown kind.
func Unstructured(ctx context.Context, resource dynamic.ResourceInterface, u *unstructured.Unstructured) error {
	_, err := resource.Update(ctx, u, metav1.UpdateOptions{}) // want "plain warning"
	return err
}

// A bare client.Object, with its subresource and options in variables.
func Unknown(ctx context.Context, c client.Client, obj client.Object, sub string, opts []client.SubResourceUpdateOption) error {
	return c.SubResource(sub).Update(ctx, obj, opts...) // want "plain warning"
}
