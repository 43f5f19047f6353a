package examples

import (
	"context"
	"fmt"
	"time"

	"github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"

	"github.com/conflictlint/conflictlint/proof/cluster"
)

func init() {
	scenes["rawupdate/unretried"] = scene{
		play: func(p *play) string {
			settings := configMap(name)
			p.start(widget(), settings)
			p.race(1, settings)
			return fmt.Sprintf("%s; image %s", p.settle(), live(p, settings).Data["image"])
		},
		wrong: "rests: 1 sent, 0 stored, 1 in conflict; image app:0",
		right: "rests: 2 sent, 1 stored, 1 in conflict; image app:1",
	}
	scenes["rawupdate/plain"] = scene{
		play: func(p *play) string {
			settings := configMap(name)
			p.start(widget(), settings)
			p.race(3, settings)
			return fmt.Sprintf("%s; passes %d, label %s", p.settle(), len(p.Passes()), live(p, settings).Labels["widget"])
		},
		wrong: "rests: 4 sent, 1 stored, 3 in conflict; passes 4, label main",
		right: "rests: 1 sent, 1 stored; passes 1, label main",
	}
	scenes["rawupdate/stale-retry"] = scene{
		play: func(p *play) string {
			w := widget()
			p.start(w)
			p.race(1, w)
			p.Pass()
			return fmt.Sprintf("%s; size %d", p.tally(), live(p, w).Spec.Size)
		},
		wrong: "5 sent, 0 stored, 5 in conflict; size 1",
		right: "2 sent, 1 stored, 1 in conflict; size 3",
	}
	scenes["rawupdate/unsafe-retry"] = scene{
		play: func(p *play) string {
			w := widget()
			w.Spec.Targets = []string{"north"}
			p.start(w)
			p.beforeFirst(1, func() error {
				edit(p, w, func(w *v1.Widget) { w.Spec.Targets = append(w.Spec.Targets, "rival") })
				return nil
			})
			p.Pass()
			return fmt.Sprintf("%s; targets %v", p.tally(), live(p, w).Spec.Targets)
		},
		wrong: "2 sent, 1 stored, 1 in conflict; targets [north east]",
		right: "2 sent, 1 stored, 1 in conflict; targets [north rival east]",
	}
	scenes["rawupdate/stale-object"] = scene{
		play: func(p *play) string {
			w := widget()
			p.create(w)
			p.must(p.entry.(func(context.Context, clientset.WidgetInterface) error)(p.ctx(), p.typed()))
			return fmt.Sprintf("%s; phase %s", p.tally(), live(p, w).Status.Phase)
		},
		wrong: "4 sent, 2 stored, 1 in conflict; phase Starting",
		right: "2 sent, 2 stored; phase Starting",
	}
	scenes["rawupdate/masked-conflict"] = scene{
		play: func(p *play) string {
			w := widget()
			p.create(w)
			p.race(1, w)
			err := p.entry.(func(context.Context, client.Client, client.ObjectKey) error)(p.ctx(), p.direct(), p.key())
			return fmt.Sprintf("%s; failed %t, size %d", p.tally(), err != nil, live(p, w).Spec.Size)
		},
		wrong:   "1 sent, 0 stored, 1 in conflict; failed true, size 1",
		right:   "2 sent, 1 stored, 1 in conflict; failed false, size 3",
		fixable: true,
	}
	scenes["rawupdate/flaky-test"] = scene{
		play: func(p *play) string {
			failed := false
			gomega.RegisterFailHandler(func(string, ...int) { failed = true })
			gomega.SetDefaultEventuallyTimeout(cluster.Patience)
			if p.variant == Wrong {
				gomega.SetDefaultEventuallyTimeout(time.Second) // it polls a constant until its time is up
			}
			w := widget()
			p.create(w)
			p.race(1, w)
			p.entry.(func(context.Context, client.Client, client.ObjectKey))(p.ctx(), p.direct(), p.key())
			return fmt.Sprintf("%s; failed %t", p.tally(), failed)
		},
		wrong: "1 sent, 0 stored, 1 in conflict; failed true",
		right: "2 sent, 1 stored, 1 in conflict; failed false",
	}
}
