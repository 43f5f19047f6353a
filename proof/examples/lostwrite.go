package examples

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
)

func init() {
	scenes["lostwrite/wrong-endpoint"] = scene{
		play:  settled("ready", ready),
		wrong: "rests: 1 sent, 0 stored; ready false",
		right: "rests: 2 sent, 1 stored; ready true",
	}
	scenes["lostwrite/clobbered"] = scene{
		play:  settled("phase", phase),
		wrong: `rests: 4 sent, 1 stored; phase ""`,
		right: `rests: 4 sent, 2 stored; phase "Starting"`,
	}
	scenes["lostwrite/empty-patch"] = scene{
		play:    settled("size", size),
		wrong:   "rests: 1 sent, 0 stored; size 1",
		right:   "rests: 2 sent, 1 stored; size 3",
		fixable: true,
	}
	scenes["lostwrite/unsaved"] = scene{
		play: func(p *play) string {
			w := widget()
			w.Spec.Image = "" // so every pass fails
			p.start(w)
			return fmt.Sprintf("%s; phase %q", p.settle(), live(p, w).Status.Phase)
		},
		wrong: `goes on: 0 sent, 0 stored; phase ""`,
		right: `goes on: 20 sent, 1 stored; phase "Failed"`,
	}
	scenes["lostwrite/unlocked-list"] = scene{
		play: func(p *play) string {
			secret := &corev1.Secret{ObjectMeta: named("token")}
			p.start(widget(), secret)
			p.beforeFirst(1, func() error {
				edit(p, secret, func(s *corev1.Secret) { s.Finalizers = []string{"example.com/rival"} })
				return nil
			})
			return fmt.Sprintf("%s; finalizers %v", p.settle(), live(p, secret).Finalizers)
		},
		wrong:   "rests: 1 sent, 1 stored; finalizers [example.com/in-use]",
		right:   "rests: 2 sent, 1 stored, 1 in conflict; finalizers [example.com/rival example.com/in-use]",
		fixable: true,
	}
	scenes["lostwrite/refused-patch"] = scene{
		play:  settled("size", size),
		wrong: "goes on: 20 sent, 0 stored, 20 refused; size 1",
		right: "rests: 2 sent, 1 stored; size 3",
	}
}
