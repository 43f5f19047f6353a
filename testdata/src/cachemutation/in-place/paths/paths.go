// Package paths changes objects that come from a cache on only some of the paths.
package paths

import (
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	listers "k8s.io/client-go/listers/core/v1"
)

func CachedOrNew(secrets listers.SecretNamespaceLister) (*corev1.Secret, error) {
	s, err := secrets.Get("token")
	if apierrors.IsNotFound(err) {
		s = &corev1.Secret{}
	} else if err != nil {
		return nil, err
	}
	s.Type = corev1.SecretTypeOpaque // want "in-place error"
	return s, nil
}

func orNew(secrets listers.SecretNamespaceLister) (s *corev1.Secret, isNew bool) {
	s, err := secrets.Get("token")
	if err != nil {
		return &corev1.Secret{Data: map[string][]byte{}}, true
	}
	return s, false
}

func FromHelper(secrets listers.SecretNamespaceLister, key []byte) {
	s, _ := orNew(secrets)
	if len(s.Data["key"]) == 0 {
		s.Data["key"] = key // want "in-place error"
	}
}

// Right: the flag says that the object is the new one.
func OnlyNew(secrets listers.SecretNamespaceLister, key []byte) {
	if s, isNew := orNew(secrets); isNew {
		s.Data["key"] = key
	}
}

// Right: so does the missing resourceVersion.
func OnlyUnsaved(secrets listers.SecretNamespaceLister, key []byte) {
	if s, _ := orNew(secrets); s.ResourceVersion == "" {
		s.Data["key"] = key
	}
}

// Right: and the error, asked a second time.
func OnlyMissing(secrets listers.SecretNamespaceLister) *corev1.Secret {
	s, err := secrets.Get("token")
	if err != nil {
		s = &corev1.Secret{}
	}
	if apierrors.IsNotFound(err) {
		s.Type = corev1.SecretTypeOpaque
	}
	return s
}

// The copy is made for the first change alone.
func CopiedOnOnePath(s listers.SecretNamespaceLister) (*corev1.Secret, error) {
	secret, err := s.Get("token")
	if err != nil {
		return nil, err
	}
	if secret.Type == "" {
		secret = secret.DeepCopy()
		secret.Type = corev1.SecretTypeOpaque
	}
	secret.Finalizers = nil // want "in-place error"
	return secret, nil
}

// Right: the copy is made at the first change, whichever that is.
func CopiedLazily(s listers.SecretNamespaceLister, keys []string) (*corev1.Secret, error) {
	cached, err := s.Get("token")
	if err != nil {
		return nil, err
	}
	secret := cached
	for _, key := range keys {
		if secret == cached {
			secret = cached.DeepCopy()
		}
		secret.Data[key] = nil
	}
	return secret, nil
}
