// Package watches wraps the adding of event handlers.
package watches

import "k8s.io/client-go/tools/cache"

func OnChange(informer cache.SharedIndexInformer, changed func(obj any)) error {
	_, err := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    changed,
		UpdateFunc: func(_, obj any) { changed(obj) },
	})
	return err
}
