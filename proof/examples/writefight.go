package examples

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	v1 "example.com/fixtures/api/v1"
)

func init() {
	scenes["writefight/shared-status"] = scene{
		play: func(p *play) string {
			w := widget()
			p.start(w)
			return fmt.Sprintf("%s; ready %t, phase %s", p.settle(), live(p, w).Status.Ready, w.Status.Phase)
		},
		wrong: "goes on: 20 sent, 20 stored; ready false, phase Running",
		right: "rests: 2 sent, 2 stored; ready true, phase Running",
	}
	scenes["writefight/shared-object"] = scene{
		namespace: "system",
		play: func(p *play) string {
			// The events of a ConfigMap wake the Widget of the same name.
			w, report := &v1.Widget{ObjectMeta: named("report")}, &corev1.ConfigMap{ObjectMeta: named("report")}
			p.create(w)
			w.Status = v1.WidgetStatus{Phase: "Running", Message: "well"}
			p.must(p.Client.Status().Update(p.ctx(), w))
			p.start(report)
			return fmt.Sprintf("%s; keys %v", p.settle(), slices.Sorted(maps.Keys(live(p, report).Data)))
		},
		wrong: "goes on: 20 sent, 20 stored; keys [phase]",
		right: "rests: 2 sent, 2 stored; keys [health phase]",
	}
	scenes["writefight/field-manager"] = scene{
		namespace: "system",
		play: func(p *play) string {
			w, applied := widget(), &corev1.ConfigMap{ObjectMeta: named("settings")}
			w.Spec.Settings = map[string]string{"colour": "red"}
			p.deleteAtEnd(applied)
			p.start(w)
			return fmt.Sprintf("%s; data %v, labels %v", p.resync(), live(p, applied).Data, applied.Labels)
		},
		wrong: "on resyncs 40 sent, 40 stored; data map[], labels map[tier:web]",
		right: "on resyncs 20 sent, 0 stored; data map[colour:red], labels map[tier:web]",
	}
	scenes["writefight/blind-replace"] = scene{
		play: func(p *play) string {
			d := deployment()
			p.cluster.StartControllers(p.t, "deployment")
			p.start(widget(), d)
			for range p.rounds {
				p.eventually(func() error {
					if live(p, d).Annotations["deployment.kubernetes.io/revision"] == "" {
						return errors.New("the Deployment controller has not set the revision")
					}
					return nil
				})
				p.Resync()
				p.Pass()
			}
			// The rival's writes go to the status endpoint, so only the example's raise the generation.
			return fmt.Sprintf("%d sent, %d stored", p.tally().Sent, live(p, d).Generation-1)
		},
		wrong: "20 sent, 20 stored",
		right: "20 sent, 1 stored",
	}
}
