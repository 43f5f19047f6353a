package examples

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var tenants = []string{"tenant-a", "tenant-b", "tenant-c", "tenant-d", "tenant-e"}

func init() {
	scenes["starvation/early-exit"] = scene{
		uncached: []client.Object{&corev1.Namespace{}}, // the server lists by name, where a cache would shuffle
		play: func(p *play) string {
			p.createTenants()
			p.start(widget())
			seen, served := p.settle(), 0
			for _, tenant := range tenants {
				err := p.cluster.Get(p.ctx(), client.ObjectKey{Namespace: tenant, Name: name}, &corev1.ConfigMap{})
				if p.must(client.IgnoreNotFound(err)); err == nil {
					served++
				}
			}
			return fmt.Sprintf("%s; tenants served %d", seen, served)
		},
		wrong: "goes on: 20 sent, 0 stored, 20 refused; tenants served 0",
		right: "goes on: 100 sent, 4 stored, 96 refused; tenants served 4",
	}
}

// createTenants makes the namespaces, which the variants share, and leaves the first terminating: no controller ends it.
func (p *play) createTenants() {
	settingsIn := func(tenant string) *corev1.ConfigMap {
		return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: tenant, Name: name}}
	}
	for _, tenant := range tenants {
		namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: tenant, Labels: map[string]string{"tenant": "true"}}}
		p.must(client.IgnoreAlreadyExists(p.cluster.Create(p.ctx(), namespace)))
		p.t.Cleanup(func() { p.must(client.IgnoreNotFound(p.cluster.Delete(context.Background(), settingsIn(tenant)))) })
	}
	p.must(p.cluster.Delete(p.ctx(), &corev1.Namespace{ObjectMeta: named(tenants[0])}))
	p.eventually(func() error {
		if err := p.cluster.Create(p.ctx(), settingsIn(tenants[0]), client.DryRunAll); !apierrors.IsForbidden(err) {
			return errors.Join(err, errors.New("the server still admits objects to the first tenant"))
		}
		return nil
	})
}
