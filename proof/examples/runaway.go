package examples

import (
	"encoding/pem"
	"errors"
	"fmt"
	"net/http/httptest"
	"reflect"
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/conflictlint/conflictlint/proof/widgets"
)

func init() {
	scenes["runaway/owned-mutation"] = scene{
		play: func(p *play) string {
			p.admit(p.entry.(admission.Defaulter[*appsv1.ReplicaSet]))
			d := deployment()
			p.create(d)
			p.cluster.StartControllers(p.t, "deployment")
			var sets appsv1.ReplicaSetList
			matches := func(set appsv1.ReplicaSet) bool {
				return reflect.DeepEqual(set.Spec.Template.Spec, d.Spec.Template.Spec)
			}
			p.eventually(func() error {
				observed := live(p, d).Status.ObservedGeneration == d.Generation
				if p.count(&sets) >= p.rounds || observed && slices.ContainsFunc(sets.Items, matches) {
					return nil
				}
				return errors.New("the Deployment has neither found its ReplicaSet nor run away")
			})
			return fmt.Sprintf("replica sets %d", min(len(sets.Items), p.rounds))
		},
		wrong: "replica sets 20",
		right: "replica sets 1",
	}
	scenes["runaway/duplicate-create"] = scene{
		play: func(p *play) string {
			p.create(widget())
			p.Start(func(mgr ctrl.Manager) error {
				// A cache that starts during the lag would never fill.
				_, err := mgr.GetCache().GetInformer(p.ctx(), &batchv1.Job{})
				return errors.Join(err, p.entry.(func(ctrl.Manager) error)(mgr))
			})
			defer p.Lag()()
			for range p.rounds {
				p.Pass()
				p.Resync()
			}
			return fmt.Sprintf("%s; jobs %d", p.tally(), p.count(&batchv1.JobList{}))
		},
		wrong: "20 sent, 20 stored; jobs 20",
		right: "20 sent, 1 stored, 19 refused; jobs 1",
	}
}

// admit serves a mutating webhook for the namespace's new ReplicaSets on loopback, and waits until the server calls it.
func (p *play) admit(defaulter admission.Defaulter[*appsv1.ReplicaSet]) {
	server := httptest.NewTLSServer(admission.WithDefaulter(widgets.Scheme, defaulter))
	p.t.Cleanup(server.Close)
	p.create(&admissionv1.MutatingWebhookConfiguration{ObjectMeta: named(p.Namespace), Webhooks: []admissionv1.MutatingWebhook{{
		Name: "defaulter.example.com",
		ClientConfig: admissionv1.WebhookClientConfig{
			URL:      &server.URL,
			CABundle: pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}),
		},
		Rules: []admissionv1.RuleWithOperations{{
			Operations: []admissionv1.OperationType{admissionv1.Create},
			Rule:       admissionv1.Rule{APIGroups: []string{"apps"}, APIVersions: []string{"v1"}, Resources: []string{"replicasets"}},
		}},
		NamespaceSelector:       &metav1.LabelSelector{MatchLabels: map[string]string{corev1.LabelMetadataName: p.Namespace}},
		SideEffects:             new(admissionv1.SideEffectClassNone),
		AdmissionReviewVersions: []string{"v1"},
	}}})
	p.eventually(func() error {
		spec := deployment().Spec
		lone := &appsv1.ReplicaSet{ObjectMeta: named("lone"), Spec: appsv1.ReplicaSetSpec{Selector: spec.Selector, Template: spec.Template}}
		if err := p.Client.Create(p.ctx(), lone, client.DryRunAll); err != nil || lone.Spec.Template.Spec.PriorityClassName != "" {
			return err
		}
		return errors.New("the webhook does not change a ReplicaSet that has no owner")
	})
}
