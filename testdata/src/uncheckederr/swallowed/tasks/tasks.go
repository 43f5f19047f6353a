package tasks

import (
	"context"
	"log"
	"sync"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// A workflow of some library runs this, and may only log what it returns.
type task struct{ client.Client }

func (t *task) Reconcile(ctx context.Context, events []string, w *v1.Widget, state *sync.Map) error {
	if err := t.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: w.Name}}); err != nil { // want "swallowed note"
		log.Print(err)
	}
	return nil
}
