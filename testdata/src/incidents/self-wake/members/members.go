package members

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	v1 "example.com/fixtures/api/v1"
)

// Tracked adds behaviour to a Widget.
type Tracked struct{ *v1.Widget }

func Track(w *v1.Widget) *Tracked {
	t := &Tracked{w.DeepCopy()}
	t.Status.Members = nil
	return t
}

// Add records objects, and the items of lists, as members.
func (t *Tracked) Add(objects ...runtime.Object) error {
	for _, obj := range objects {
		if !meta.IsListType(obj) {
			t.Status.Members = append(t.Status.Members, obj.(metav1.Object).GetName())
			continue
		}
		items, err := meta.ExtractList(obj)
		if err != nil {
			return err
		}
		if err := t.Add(items...); err != nil {
			return err
		}
	}
	return nil
}
