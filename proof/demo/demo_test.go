package demo

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-api/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/conflictlint/conflictlint/proof/cluster"
	"github.com/conflictlint/conflictlint/proof/linter"
	"github.com/conflictlint/conflictlint/proof/stage"
)

const (
	resyncs = 50
	outage  = 2  // status patches that fail
	passes  = 20 // more than either operator needs to come to rest
)

// outcome is what an operator did in the three acts.
type outcome struct {
	published bool
	idle      stage.Tally
	page      string
}

func TestDemo(t *testing.T) {
	server := cluster.Start(t, cluster.Options{Kinds: []*apiextensionsv1.CustomResourceDefinition{cluster.Kind("web.example.com", "Website")}})
	for _, tt := range []struct {
		name   string
		want   outcome
		status int
	}{
		{"operator", outcome{published: false, idle: stage.Tally{Sent: resyncs}, page: "first"}, 1},
		{"corrected", outcome{published: true, page: "second"}, 0},
	} {
		t.Run(tt.name, func(t *testing.T) {
			fmt.Printf("\n== examples/%s, against a real kube-apiserver\n\n", tt.name)
			if got := perform(t, server, tt.name); got != tt.want {
				t.Errorf("got %+v, want %+v", got, tt.want)
			}

			fmt.Printf("\n$ conflictlint ./...\n")
			lint := linter.Command(filepath.Join(linter.Root(), "..", "examples", tt.name), "./...")
			lint.Stdout, lint.Stderr = os.Stdout, os.Stdout
			if err := lint.Run(); lint.ProcessState.ExitCode() != tt.status {
				t.Errorf("conflictlint ended with %v, want status %d", err, tt.status)
			}
		})
	}
}

func perform(t *testing.T, server *cluster.Cluster, name string) (got outcome) {
	op, ok := compiled[name]
	if !ok {
		t.Fatal("the example is not compiled in; run: make proof-code")
	}
	kinds := runtime.NewScheme()
	cluster.Must(t, errors.Join(scheme.AddToScheme(kinds), op.addToScheme(kinds)))
	s := stage.New(t, server, stage.Options{Scheme: kinds})
	site := &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "web.example.com/v1", "kind": "Website",
		"metadata": map[string]any{"name": "home"},
		"spec":     map[string]any{"page": "first"},
	}}
	cluster.Must(t, s.Client.Create(t.Context(), site))
	key := client.ObjectKeyFromObject(site)
	s.Start(op.setup)

	act := func(what string, outcome func() string) stage.Tally {
		if !s.Settle(passes) {
			t.Fatal("the operator does not come to rest")
		}
		writes := stage.Count(s.Writes())
		fmt.Printf("%-53s %-29s %s\n", what, writes, outcome())
		return writes
	}

	// The operator's own first writes bring more passes, so the outage outlasts them.
	fail(s, outage, http.MethodPatch, "websites/status")
	act("A Website is made, and status patches fail at first:", func() string {
		cluster.Must(t, s.Client.Get(t.Context(), key, site))
		got.published, _, _ = unstructured.NestedBool(site.Object, "status", "published")
		return fmt.Sprintf("status.published is %t", got.published)
	})

	s.Resync()
	s.Settle(passes) // the faulty operator publishes only now
	s.Writes()
	for range resyncs {
		s.Resync()
		s.Settle(passes)
	}
	got.idle = act(fmt.Sprintf("%d resyncs come, and nothing has changed:", resyncs), func() string { return "" })

	fail(s, 1, http.MethodPut, "configmaps")
	cluster.Must(t, s.Client.Patch(t.Context(), site, client.RawPatch(types.MergePatchType, []byte(`{"spec":{"page":"second"}}`))))
	act("The page is edited, and one Update fails:", func() string {
		page := &corev1.ConfigMap{}
		cluster.Must(t, s.Client.Get(t.Context(), key, page))
		got.page = page.Data["index.html"]
		return fmt.Sprintf("the %s page is served", got.page)
	})
	return got
}

// fail answers the next so many writes of one sort with a server error.
func fail(s *stage.Stage, times int, method, resource string) {
	s.BeforeWrites(func(w stage.Write) error {
		if times == 0 || w.Method != method || w.Resource != resource {
			return nil
		}
		times--
		return errors.New("the server is unwell")
	})
}
