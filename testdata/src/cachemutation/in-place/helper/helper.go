package helper

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"
)

// Report keeps a helper that is never encoded.
type Report struct {
	metav1.TypeMeta
	metav1.ObjectMeta
	Lines []string
	index map[string]int
}

func Index(store cache.Store) {
	if obj, found, _ := store.GetByKey("main"); found {
		obj.(*Report).index = map[string]int{"first": 0} // want "in-place note"
	}
}

func Clear(store cache.Store) {
	if obj, found, _ := store.GetByKey("main"); found {
		obj.(*Report).Lines = nil // want "in-place error"
	}
}
