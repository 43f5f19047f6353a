package widgets

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/cachemutation/in-place/lending"
	"example.com/fixtures/clientset"
)

type Operator struct{ widgets clientset.WidgetInterface }

func (o *Operator) Loop() *lending.Loop { return &lending.Loop{Sync: o.sync} }

// The queue hands its callback what the cache holds.
func (o *Operator) sync(obj any) error {
	w := obj.(*v1.Widget)
	w.Status.Ready = true // want "in-place error: Status.Ready of a cached Widget"
	_, err := o.widgets.UpdateStatus(context.TODO(), w, metav1.UpdateOptions{})
	return err
}
