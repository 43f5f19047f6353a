package examples

import (
	"context"
	"fmt"
	"net/http"

	appsv1 "k8s.io/api/apps/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	v1 "example.com/fixtures/api/v1"

	"github.com/conflictlint/conflictlint/proof/stage"
)

func init() {
	scenes["uncheckederr/discarded"] = scene{
		play: func(p *play) string {
			p.failFirst()
			return settled("ready", ready)(p)
		},
		wrong:   "rests: 1 sent, 0 stored, 1 refused; ready false",
		right:   "rests: 2 sent, 1 stored, 1 refused; ready true",
		fixable: true,
	}
	scenes["uncheckederr/swallowed"] = scene{
		play: func(p *play) string {
			p.failFirst()
			p.start(widget())
			return fmt.Sprintf("%s; deployments %d", p.settle(), p.count(&appsv1.DeploymentList{}))
		},
		wrong: "rests: 1 sent, 0 stored, 1 refused; deployments 0",
		right: "rests: 2 sent, 1 stored, 1 refused; deployments 1",
	}
	scenes["uncheckederr/overwritten"] = scene{
		play: func(p *play) string {
			// The first pass stores the phase, whose event brings a second. The Create fails in both.
			creates := 0
			p.BeforeWrites(func(w stage.Write) error {
				if w.Method != http.MethodPost {
					return nil
				}
				if creates++; creates <= 2 {
					return errOutage
				}
				return nil
			})
			p.create(widget())
			p.Start(func(mgr ctrl.Manager) error {
				r := syncer{mgr.GetClient(), p.entry.(func(context.Context, client.Client, *v1.Widget) error)}
				return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(reconcile.AsReconciler(r.client, r))
			})
			return fmt.Sprintf("%s; deployments %d", p.settle(), p.count(&appsv1.DeploymentList{}))
		},
		wrong: "rests: 4 sent, 1 stored, 2 refused; deployments 0",
		right: "rests: 6 sent, 2 stored, 2 refused; deployments 1",
	}
}

// syncer is a reconciler that only calls a function.
type syncer struct {
	client client.Client
	sync   func(context.Context, client.Client, *v1.Widget) error
}

func (r syncer) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, r.sync(ctx, r.client, w)
}
