package wrappers

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/watch"
	listers "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
)

// Secrets looks like a generated client, and is answered by a lister.
type Secrets interface {
	Get(name string) (*corev1.Secret, error)
	Watch() (watch.Interface, error)
}

type cached struct{ lister listers.SecretNamespaceLister }

func (c *cached) Get(name string) (*corev1.Secret, error) { return c.lister.Get(name) }
func (c *cached) Watch() (watch.Interface, error)         { return watch.NewEmptyWatch(), nil }

func Clear(secrets Secrets) {
	if secret, err := secrets.Get("main"); err == nil {
		secret.Data = nil // want "in-place error"
	}
}

func newest(lister listers.SecretNamespaceLister, known *corev1.Secret) *corev1.Secret {
	if secret, err := lister.Get(known.Name); err == nil {
		return secret
	}
	return known
}

// The argument is only what it falls back on.
func ClearNewest(lister listers.SecretNamespaceLister, known *corev1.Secret) {
	secret := newest(lister, known)
	secret.Data = nil // want "in-place error"
}

// The table may well be empty.
func ClearIfCached(informers map[string]cache.SharedIndexInformer) {
	informer := informers["secrets"]
	if informer == nil {
		return
	}
	if item, found, _ := informer.GetIndexer().GetByKey("system/main"); found {
		item.(*corev1.Secret).Data = nil // want "in-place note"
	}
}

// One line changes what two reads return.
func empty(secret *corev1.Secret) {
	secret.Data = nil // want "in-place error"
}

func EmptyMain(lister listers.SecretNamespaceLister) {
	if secret, err := lister.Get("main"); err == nil {
		empty(secret)
	}
}

func EmptySpare(lister listers.SecretNamespaceLister) {
	if secret, err := lister.Get("spare"); err == nil { // want "in-place error"
		empty(secret)
	}
}

// An empty map means what nil does.
func Count(lister listers.SecretNamespaceLister) int {
	secret, err := lister.Get("main")
	if err != nil {
		return 0
	}
	if secret.Labels == nil {
		secret.Labels = map[string]string{} // want "in-place note"
	}
	return len(secret.Labels)
}
