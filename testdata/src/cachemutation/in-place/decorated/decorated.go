package decorated

import (
	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"
)

// copying stands in for the generated lister.
type copying struct {
	clientset.WidgetNamespaceLister
}

func (l copying) Get(name string) (*v1.Widget, error) {
	w, err := l.WidgetNamespaceLister.Get(name)
	return w.DeepCopy(), err
}

type Server struct {
	widgets clientset.WidgetNamespaceLister
}

func NewServer(widgets clientset.WidgetNamespaceLister) *Server { return &Server{copying{widgets}} }

func (s *Server) Preview(name string) (*v1.Widget, error) {
	w, err := s.widgets.Get(name)
	if err != nil {
		return nil, err
	}
	w.Spec.Image = "preview" // want "in-place note"
	return w, nil
}
