package lending

import (
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

type Loop struct {
	Queue   workqueue.TypedInterface[string]
	Indexer cache.Indexer
	Sync    func(obj any) error
}

func (l *Loop) Next() error {
	key, _ := l.Queue.Get()
	defer l.Queue.Done(key)
	obj, exists, err := l.Indexer.GetByKey(key)
	if !exists {
		return err
	}
	return l.Sync(obj)
}
