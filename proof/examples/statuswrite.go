package examples

import (
	"fmt"

	v1 "example.com/fixtures/api/v1"
)

func init() {
	scenes["statuswrite/unguarded"] = scene{
		play: func(p *play) string {
			w := widget()
			p.start(w)
			return fmt.Sprintf("%s; size %d", p.resync(), live(p, w).Status.Size)
		},
		wrong: "on resyncs 20 sent, 0 stored; size 1",
		right: "on resyncs 0 sent, 0 stored; size 1",
	}
	scenes["statuswrite/broken-guard"] = scene{
		play:  settled("ready", ready),
		wrong: "rests: 0 sent, 0 stored; ready false",
		right: "rests: 1 sent, 1 stored; ready true",
	}
	scenes["statuswrite/defaulted-guard"] = scene{
		play: func(p *play) string {
			w, d := widget(), deployment()
			w.Spec.Image = "app:2"
			p.start(w, d)
			return fmt.Sprintf("%s; image %s", p.resync(), live(p, d).Spec.Template.Spec.Containers[0].Image)
		},
		wrong: "on resyncs 20 sent, 0 stored; image app:2",
		right: "on resyncs 0 sent, 0 stored; image app:2",
	}
	scenes["statuswrite/unstable-value"] = scene{
		play:  settled("phase", phase),
		wrong: `goes on: 20 sent, 20 stored; phase "Running"`,
		right: `rests: 1 sent, 1 stored; phase "Running"`,
	}
	scenes["statuswrite/unstable-order"] = scene{
		play: func(p *play) string {
			w := &v1.Widget{ObjectMeta: named(name), Spec: v1.WidgetSpec{Settings: settings()}}
			p.start(w)
			return fmt.Sprintf("%s; members %d", p.settle(), len(live(p, w).Status.Members))
		},
		wrong: "goes on: 20 sent, 20 stored; members 64",
		right: "rests: 2 sent, 1 stored; members 64",
	}
	scenes["statuswrite/flip-flop"] = scene{
		play:  settled("phase", phase),
		wrong: `goes on: 40 sent, 40 stored; phase "Done"`,
		right: `rests: 2 sent, 1 stored; phase "Done"`,
	}
}
