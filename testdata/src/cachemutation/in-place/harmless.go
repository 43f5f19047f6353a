package inplace

import (
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"
)

// A sort under a test for sortedness is there for form's sake.
func sortIfUnsorted(lister clientset.WidgetNamespaceLister) ([]string, error) {
	w, err := lister.Get("main")
	if err != nil {
		return nil, err
	}
	if !slices.IsSorted(w.Spec.Targets) {
		slices.Sort(w.Spec.Targets)
	}
	return w.Spec.Targets, nil
}

// The project's own interface has a lister's shape, and its implementation copies.
type widgetSource interface {
	List(selector labels.Selector) ([]*v1.Widget, error)
	Get(name string) (*v1.Widget, error)
}

type copyingSource struct {
	lister clientset.WidgetNamespaceLister
}

func newWidgetSource(lister clientset.WidgetNamespaceLister) widgetSource {
	return copyingSource{lister}
}

func (s copyingSource) Get(name string) (*v1.Widget, error) {
	w, err := s.lister.Get(name)
	return w.DeepCopy(), err
}

func (s copyingSource) List(selector labels.Selector) ([]*v1.Widget, error) {
	cached, err := s.lister.List(selector)
	var copies []*v1.Widget
	for _, w := range cached {
		copies = append(copies, w.DeepCopy())
	}
	return copies, err
}

func pauseFromSource(source widgetSource) (*v1.Widget, error) {
	w, err := source.Get("main")
	if err != nil {
		return nil, err
	}
	w.Spec.Paused = true
	return w, nil
}
