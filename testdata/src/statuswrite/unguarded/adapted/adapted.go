package adapted

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/clientset"
	"example.com/fixtures/statuswrite/unguarded/queue"
)

// The reconciler is handed as a function to a home-made framework.
type controller struct{ widgets clientset.WidgetInterface }

func New(widgets clientset.WidgetInterface) *queue.Runner {
	c := &controller{widgets}
	return queue.New(c.refresh)
}

func (c *controller) refresh(ctx context.Context, name string) error {
	w, err := c.widgets.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	w.Status.Ready = true
	_, err = c.widgets.UpdateStatus(ctx, w, metav1.UpdateOptions{}) // want "unguarded note"
	return err
}
