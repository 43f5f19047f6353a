package audit

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/conflictlint/conflictlint/proof/audit/roster"
	"github.com/conflictlint/conflictlint/proof/cluster"
	"github.com/conflictlint/conflictlint/proof/examples"
	"github.com/conflictlint/conflictlint/proof/stage"
	"github.com/conflictlint/conflictlint/proof/widgets"
)

// rounds is a little more than the default of -count.
const rounds = 25

// loops lists the checks whose wrong example loops or fights: what its log shows, and the code that it leads to.
var loops = []struct{ check, fault, code string }{
	{"statuswrite/unguarded", "no-op of widgets/status", "Status().Update("},
	{"statuswrite/defaulted-guard", "no-op of deployments", "r.Update("},
	{"statuswrite/unstable-value", "rewrite of widgets/status, status.message by time", "Status().Patch("},
	{"statuswrite/unstable-order", "rewrite of widgets/status, status.members by order", "Status().Patch("},
	{"statuswrite/flip-flop", "rewrite of widgets/status, status.phase by value", "Status().Patch("},
	{"lostwrite/refused-patch", "refused of widgets", "r.Patch("},
	{"writefight/shared-status", "rewrite of widgets/status, status.ready by value", "Status().Update("},
	{"writefight/shared-object", "rewrite of configmaps, data[health] by value, data[phase] by value", "c.Update("},
	{"writefight/field-manager", "rewrite of configmaps, data[colour] by value, metadata.labels[tier] by value", "r.Apply("},
	{"writefight/blind-replace", "fight of deployments, metadata.annotations[deployment.kubernetes.io/revision] by value", "r.Patch("},
	{"runaway/owned-mutation", "runaway-creates of replicasets", "PriorityClassName ="},
	{"runaway/duplicate-create", "runaway-creates of jobs", "r.Create("},
}

func TestLogs(t *testing.T) {
	s := start(t)
	play := func(t *testing.T, e examples.Example) string {
		return s.record(t, func(t *testing.T) { e.Play(t, s.Cluster, examples.Options{User: "operator", Rounds: rounds}) })
	}
	for _, loop := range loops {
		wrong, right := examples.Example{Check: loop.check, Variant: examples.Wrong}, examples.Example{Check: loop.check, Variant: examples.Right}
		t.Run(wrong.String(), func(t *testing.T) {
			if checks := wantFault(t, play(t, wrong), wrong.Dir(), loop.fault, loop.code); !slices.Contains(checks, loop.check) {
				t.Errorf("the best lead has the findings %q", checks)
			}
		})
		t.Run(right.String(), func(t *testing.T) { wantSilence(t, play(t, right), right.Dir()) })
	}

	t.Run("a remote list in any order", func(t *testing.T) {
		log := s.record(t, s.keepRoster(&directory{rotates: true}))
		if checks := wantFault(t, log, "roster", "rewrite of configmaps, data[members] by order", "r.Patch("); checks != nil {
			t.Errorf("the source was not meant to show this fault, but %q do", checks)
		}
	})
	t.Run("a remote list in one order", func(t *testing.T) { wantSilence(t, s.record(t, s.keepRoster(&directory{})), "roster") })
	t.Run("a rollout", func(t *testing.T) { wantSilence(t, s.record(t, s.rollOut), "roster") })
	t.Run("a Secret, whose bodies are not logged", func(t *testing.T) {
		log := s.record(t, s.pesterSecret)
		if got, want := fmt.Sprint(audit(t, log, "roster")), "[conflict-storm of secrets no-op of secrets]"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		if strings.Contains(read(t, log), secretKey) {
			t.Error("the policy lets a Secret's data into the log")
		}
	})
}

type directory struct {
	rotates bool
	first   int
}

func (d *directory) Members(context.Context) []string {
	members := []string{"east", "north", "west"}
	if d.rotates {
		d.first = (d.first + 1) % len(members)
	}
	return slices.Concat(members[d.first:], members[:d.first])
}

func (s *server) keepRoster(d *directory) func(*testing.T) {
	return func(t *testing.T) {
		on := stage.New(t, s.Cluster, stage.Options{Scheme: widgets.Scheme, User: "roster"})
		cluster.Must(t, on.Client.Create(t.Context(), &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "team"}}))
		on.Start(func(mgr ctrl.Manager) error { return roster.Setup(mgr, d) })
		on.Settle(rounds)
	}
}

const secretKey = "password"

// pesterSecret sends a Secret back as it is, and an outdated copy of it, in each round.
func (s *server) pesterSecret(t *testing.T) {
	outdated := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: "login"}}
	cluster.Must(t, s.Create(t.Context(), outdated))
	current := outdated.DeepCopy()
	current.StringData = map[string]string{secretKey: "hunter2"}
	for range rounds {
		cluster.Must(t, s.Update(t.Context(), current))
		if err := s.Update(t.Context(), outdated); !apierrors.IsConflict(err) {
			t.Fatalf("got %v, want a conflict", err)
		}
	}
}

// rollOut has the real controllers start a Deployment's Pods, and replace them. With no node, none gets ready.
func (s *server) rollOut(t *testing.T) {
	pods := map[string]string{"app": "web"}
	d := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: "web"}, Spec: appsv1.DeploymentSpec{
		Replicas: new(int32(rounds)),
		Selector: &metav1.LabelSelector{MatchLabels: pods},
		Strategy: appsv1.DeploymentStrategy{RollingUpdate: &appsv1.RollingUpdateDeployment{MaxUnavailable: new(intstr.FromString("100%"))}},
		Template: corev1.PodTemplateSpec{
			ObjectMeta: metav1.ObjectMeta{Labels: pods},
			Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "app", Image: "app:1"}}},
		},
	}}
	isRolledOut := func() error {
		cluster.Must(t, s.Get(t.Context(), client.ObjectKeyFromObject(d), d))
		if seen := d.Status; seen.ObservedGeneration != d.Generation || seen.UpdatedReplicas != rounds || seen.Replicas != rounds {
			return fmt.Errorf("the status is %+v", seen)
		}
		return nil
	}
	s.StartControllers(t, "deployment,replicaset", "--kube-api-qps=200")
	cluster.Must(t, s.Create(t.Context(), d))
	cluster.Eventually(t, isRolledOut)
	base := client.MergeFrom(d.DeepCopy())
	d.Spec.Template.Spec.Containers[0].Image = "app:2"
	cluster.Must(t, s.Patch(t.Context(), d, base))
	cluster.Eventually(t, isRolledOut)
}
