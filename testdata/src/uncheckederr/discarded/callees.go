package discarded

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Two types have a method named init, and only one of them writes.
type memoryStore struct{ items map[string]string }

func (s *memoryStore) init(context.Context) error {
	s.items = map[string]string{}
	return nil
}

type secretStore struct{ client.Client }

func (s *secretStore) init(ctx context.Context) error {
	return s.Create(ctx, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: "store"}})
}

func openStores(ctx context.Context, memory *memoryStore, secrets *secretStore) {
	memory.init(ctx)
	secrets.init(ctx) // want "discarded error"
}

// The callee has logged the error that is discarded on purpose.
func discardLogged(ctx context.Context, c client.Client, w *v1.Widget) {
	_ = saveAndLog(ctx, c, w) // want "discarded note"
}

func saveAndLog(ctx context.Context, c client.Client, w *v1.Widget) error {
	if err := c.Status().Update(ctx, w); err != nil {
		klog.Error(err)
		return err
	}
	return nil
}

// A function field is filled from a constructor that returns a closure.
type publisherField struct {
	publish func(context.Context, *v1.Widget) error
}

func newPublish(c client.Client) func(context.Context, *v1.Widget) error {
	return func(ctx context.Context, w *v1.Widget) error { return c.Status().Update(ctx, w) }
}

func newPublisherField(c client.Client) *publisherField {
	return &publisherField{publish: newPublish(c)}
}

func (p *publisherField) finish(ctx context.Context, w *v1.Widget) {
	w.Status.Ready = true
	p.publish(ctx, w) // want "discarded error"
}

// A deferred write that runs only after a failure is best effort.
func recordFailure(ctx context.Context, c client.Client, w *v1.Widget) (err error) {
	defer func() {
		if err != nil {
			w.Status.Phase = "Failed"
			_ = c.Status().Update(ctx, w) // want "discarded note"
		}
	}()
	return c.Create(ctx, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: w.Name}})
}
