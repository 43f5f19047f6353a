package examples

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"

	"github.com/conflictlint/conflictlint/proof/cluster"
	"github.com/conflictlint/conflictlint/proof/stage"
	"github.com/conflictlint/conflictlint/proof/widgets"
)

// scene is the situation in which a check's wrong example does its harm. Every variant is put in the same one.
type scene struct {
	play         func(*play) string // returns what it saw
	wrong, right string             // what is seen in 20 rounds; the fixed variant must do as the right one
	fixable      bool               // whether -fix mends the wrong example

	namespace string          // if the example names one
	uncached  []client.Object // kinds that the manager's client reads live
}

// scenes holds a scene for each check. The file of each analyzer adds its own.
var scenes = map[string]scene{}

// name is that of the Widget, and of the objects that belong to it.
const name = "main"

// play is one run of a scene.
type play struct {
	*stage.Stage
	t       *testing.T
	cluster *cluster.Cluster
	variant string
	entry   any
	rounds  int
}

func (p *play) ctx() context.Context { return p.t.Context() }

func (p *play) must(err error) {
	p.t.Helper()
	cluster.Must(p.t, err)
}

func (p *play) key() client.ObjectKey { return client.ObjectKey{Namespace: p.Namespace, Name: name} }

func named(name string) metav1.ObjectMeta { return metav1.ObjectMeta{Name: name} }

func widget() *v1.Widget {
	return &v1.Widget{ObjectMeta: named(name), Spec: v1.WidgetSpec{Size: 1, Image: "app:1", Paused: true}}
}

func configMap(name string) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: named(name), Data: map[string]string{"image": "app:0"}}
}

func deployment() *appsv1.Deployment {
	pods := map[string]string{"widget": name}
	return &appsv1.Deployment{ObjectMeta: named(name), Spec: appsv1.DeploymentSpec{
		Selector: &metav1.LabelSelector{MatchLabels: pods},
		Template: corev1.PodTemplateSpec{
			ObjectMeta: metav1.ObjectMeta{Labels: pods},
			Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "app", Image: "app:1"}}},
		},
	}}
}

// create makes objects, which the end of the test deletes.
func (p *play) create(objects ...client.Object) {
	p.t.Helper()
	for _, o := range objects {
		p.must(p.Client.Create(p.ctx(), o))
		p.deleteAtEnd(o)
	}
}

func (p *play) deleteAtEnd(o client.Object) {
	p.t.Cleanup(func() { p.must(client.IgnoreNotFound(p.Client.Delete(context.Background(), o))) })
}

// start makes objects, and starts the example's controllers.
func (p *play) start(objects ...client.Object) {
	p.t.Helper()
	p.create(objects...)
	p.Start(p.entry.(func(ctrl.Manager) error))
}

// live reads an object again from the server.
func live[T client.Object](p *play, o T) T {
	p.t.Helper()
	p.must(p.Client.Get(p.ctx(), client.ObjectKeyFromObject(o), o))
	return o
}

// edit changes an object through the second client, and waits until the example's caches know of it.
func edit[T client.Object](p *play, o T, change func(T)) {
	p.t.Helper()
	change(live(p, o))
	p.must(p.Client.Update(p.ctx(), o))
	p.CatchUp()
}

// beforeFirst takes a step before each of the example's first writes.
func (p *play) beforeFirst(writes int, step func() error) {
	p.BeforeWrites(func(stage.Write) error {
		if writes == 0 {
			return nil
		}
		writes--
		return step()
	})
}

// race lets a rival annotate an object just before each of the example's first writes.
func (p *play) race(writes int, o client.Object) {
	p.beforeFirst(writes, func() error {
		edit(p, o, func(o client.Object) { o.SetAnnotations(map[string]string{"rival": o.GetResourceVersion()}) })
		return nil
	})
}

var errOutage = errors.New("the server is unwell")

// failFirst answers the example's first write with a server error.
func (p *play) failFirst() { p.beforeFirst(1, func() error { return errOutage }) }

// tally counts the example's writes since the last call.
func (p *play) tally() stage.Tally { return stage.Count(p.Writes()) }

// settle runs the controllers for the scene's rounds, and tells whether they rest and what they have sent.
func (p *play) settle() string {
	p.t.Helper()
	if p.Settle(p.rounds) {
		return "rests: " + p.tally().String()
	}
	return "goes on: " + p.tally().String()
}

// resync lets the controllers settle, wakes them once in each round, and tells what they send then.
func (p *play) resync() string {
	p.t.Helper()
	p.settle()
	for range p.rounds {
		p.Resync()
		p.Pass()
	}
	return "on resyncs " + p.tally().String()
}

// direct returns a client of the example's own that has no cache.
func (p *play) direct() client.Client {
	c, err := client.New(p.Config, client.Options{Scheme: widgets.Scheme})
	p.must(err)
	return c
}

// typed returns a generated client of the example's own.
func (p *play) typed() clientset.WidgetInterface {
	c, err := widgets.Clientset(p.Config)
	p.must(err)
	return c.Widgets(p.Namespace)
}

// settings returns so many entries that two visits of a map of them never share an order by chance.
func settings() map[string]string {
	all := map[string]string{}
	for i := range 64 {
		all["key"+strconv.Itoa(i)] = "value"
	}
	return all
}

// settled is a scene in which the controller is left alone with a Widget, one of whose fields is then read.
func settled(field string, read func(*v1.Widget) any) func(*play) string {
	return func(p *play) string {
		w := widget()
		p.start(w)
		return fmt.Sprintf("%s; %s %v", p.settle(), field, read(live(p, w)))
	}
}

func size(w *v1.Widget) any  { return w.Spec.Size }
func ready(w *v1.Widget) any { return w.Status.Ready }
func phase(w *v1.Widget) any { return strconv.Quote(w.Status.Phase) }

// count returns how many objects of a kind the server has in the namespace.
func (p *play) count(list client.ObjectList) int {
	p.t.Helper()
	p.must(p.Client.List(p.ctx(), list))
	return meta.LenList(list)
}

func (p *play) eventually(step func() error) {
	p.t.Helper()
	cluster.Eventually(p.t, step)
}
