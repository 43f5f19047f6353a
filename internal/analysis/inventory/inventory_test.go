package inventory_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/conflictlint/conflictlint/internal/analysis/inventory"
	"github.com/conflictlint/conflictlint/internal/driver"
	"github.com/conflictlint/conflictlint/internal/driver/load"
	"github.com/conflictlint/conflictlint/internal/lint/config"
	"github.com/conflictlint/conflictlint/internal/testutil/drivertest"
)

func TestInventory(t *testing.T) {
	archive := drivertest.Read(t, "testdata/shop.txtar")
	for _, name := range []string{"go.mod", "go.sum"} {
		archive += "-- " + name + " --\n" + drivertest.Read(t, "../../../testdata/src/"+name)
	}
	outcome, err := driver.Run(t.Context(), driver.Options{
		Load: load.Config{Dir: drivertest.Enter(t, archive)}, Patterns: []string{"./..."}, Settings: new(config.Resolver), Inventory: true,
	})
	if err != nil || len(outcome.Errors) > 0 {
		t.Fatal(err, outcome)
	}
	all := outcome.Inventory
	var lines []string
	for _, w := range inventory.Distinct(all.Writers) {
		for _, r := range w.Requeues {
			lines = append(lines, fmt.Sprint(w.Name, " requeues ", r.When))
		}
		for _, sent := range w.Sends {
			lines = append(lines, fmt.Sprintf("%s %s in %v: %s", w.Role, w.Name, all.Binaries[w.Package], spell(sent, all.APIs[sent.Kind])))
		}
	}
	slices.Sort(lines)
	const want = `
controller agent.agent in []: apply *.operator.openshift.io guarded and more wakes
controller agent.agent in []: delete configmaps lock
controller ctl.Health in [keeper]: update shelves.shop.example.com sf shf guarded status.isReady wakes via saveStatus
controller ctl.Stock in [keeper]: apply configmaps prices stock unguarded data[url] data
controller ctl.Stock in [keeper]: create jobs.batch count-* metadata
controller ctl.Stock in [keeper]: update secrets *-token shop unguarded metadata type replaces
controller ctl.Stock in [keeper]: update shelves.shop.example.com sf shf unguarded status.conditions[type=Stocked] via saveStatus
controller parts.chain in []: delete pods
controller parts.chain in []: update configmaps guarded data[port]
controller parts.chain in []: update services guarded spec.externalName wakes
ctl.Health requeues after 1m0s
function ctl.Migrate in [keeper]: update deployments.apps till unguarded metadata.labels[migrated]
function ctl.Send in [keeper]: create * and more
webhook ctl.Defaulter.Default in [keeper]: mutate deployments.apps spec.template.spec.priorityClassName
`
	if got := "\n" + strings.Join(lines, "\n") + "\n"; got != want {
		t.Errorf("got%swant%s", got, want)
	}
}

func spell(w inventory.Write, api inventory.API) string {
	words := slices.Concat([]string{w.Verb, api.String()}, api.ShortNames, w.Names, []string{w.Namespace, w.Manager, string(w.Guard)})
	for _, f := range w.Fields {
		words = append(words, f.Path)
	}
	for _, mark := range []struct {
		is   bool
		word string
	}{{!w.Complete, "and more"}, {w.Replaces, "replaces"}, {w.Wakes, "wakes"}, {len(w.Calls) > 1, "via " + w.Calls[len(w.Calls)-1].Func}} {
		if mark.is {
			words = append(words, mark.word)
		}
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}
