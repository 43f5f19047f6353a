package widgets

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/cachemutation/in-place/copying"
	"example.com/fixtures/clientset"
)

type Operator struct{ widgets clientset.WidgetInterface }

func (o *Operator) Loop() *copying.Loop { return &copying.Loop{Sync: o.sync} }

// Right: the queue hands its callback a copy.
func (o *Operator) sync(obj any) error {
	w := obj.(*v1.Widget)
	w.Status.Ready = true
	_, err := o.widgets.UpdateStatus(context.TODO(), w, metav1.UpdateOptions{})
	return err
}
