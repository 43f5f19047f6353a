package symptom

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/conflictlint/conflictlint/internal/audit/auditlog"
	"github.com/conflictlint/conflictlint/internal/testutil/audittest"
)

type event = audittest.Event

const (
	quickly = 100 * time.Millisecond
	manager = "kube-controller-manager"
)

var (
	series, repeat = audittest.Series, audittest.Repeat

	// later makes the log go on after a run has ended.
	later = []event{{At: 24 * time.Hour, Verb: "get"}}
)

func feed(t *testing.T, f *Finder, events ...[]event) auditlog.Counts {
	t.Helper()
	counts, err := auditlog.Read([]string{auditlog.StandardInput}, strings.NewReader(audittest.Log(events...)), f.Add)
	if err != nil || counts.Damaged > 0 {
		t.Fatal(counts, err)
	}
	return counts
}

func find(t *testing.T, thresholds Thresholds, events ...[]event) []*Fault {
	t.Helper()
	f := NewFinder(thresholds)
	return f.Faults(feed(t, f, events...).Last)
}

func spell(faults []*Fault) string {
	var all []string
	for _, f := range faults {
		text := fmt.Sprint(f.Type, " ", strings.TrimSuffix(f.Name+"/"+f.Subresource, "/"))
		for _, p := range f.Parties {
			text += fmt.Sprint(" ", p.Program(), ":", p.Requests)
		}
		for _, field := range f.Fields {
			text += fmt.Sprint(" ", field.Path, "=", field.How)
		}
		all = append(all, text)
	}
	return strings.Join(all, "; ")
}

// stores returns the update that makes version i+1 of an object.
func stores(i int, members string, args ...any) event {
	return event{Version: fmt.Sprint(i), Reply: audittest.Object(i+1, fmt.Sprintf(members, args...))}
}

func pick(i int, choices ...string) string { return choices[i%len(choices)] }

func clock(i int) string {
	return audittest.Start.Add(time.Duration(i) * time.Second).Format(time.RFC3339)
}

func hash(i int) string { return fmt.Sprintf("x%08x", uint32(i+1)*2654435761) }

// with changes each event of a series.
func with(events []event, change func(i int, e *event)) []event {
	events = slices.Clone(events)
	for i := range events {
		change(i, &events[i])
	}
	return events
}

func bare(count int, period time.Duration) []event {
	return series(count, period, func(i int) event { return event{Version: fmt.Sprint(i)} })
}

func inTurn(programs ...string) func(int, *event) {
	return func(i int, e *event) { e.Program = pick(i, programs...) }
}

func of(resource, subresource string) func(int, *event) {
	return func(_ int, e *event) { e.Resource, e.Subresource = resource, subresource }
}

func creates(count int, period time.Duration, name func(int) string) []event {
	return series(count, period, func(i int) event { return event{Verb: "create", Name: name(i), Code: 201} })
}

func hashed(i int) string  { return "web-" + hash(i) }
func counted(i int) string { return fmt.Sprint("web-", i) }

func TestFaults(t *testing.T) {
	stamped := series(30, quickly, func(i int) event { return stores(i, `"status":{"message":"seen at %s"}`, clock(i)) })
	flipped := series(30, quickly, func(i int) event { return stores(i, `"data":{"ca.crt":%q}`, pick(i, "a", "b")) })
	random := series(30, quickly, func(i int) event { return stores(i, `"data":{"key":%q}`, hash(i)) })
	progress := series(30, 5*time.Second, func(i int) event { return stores(i, `"status":{"ready":%d,"seen":%q}`, i, clock(i)) })
	idlePatch := event{Verb: "patch", Sent: "{}", Reply: audittest.Object(1, `"data":{}`)}
	lives := series(40, time.Second, func(i int) event { return event{Verb: pick(i, "create", "delete")} })
	owned := func(owner func(int) string) []event {
		return with(creates(30, quickly, func(int) string { return audittest.Unnamed }), func(i int, e *event) {
			e.Sent = fmt.Sprintf(`{"metadata":{"generateName":"job-","ownerReferences":[{"uid":%q}]}}`, owner(i))
		})
	}
	for _, c := range []struct {
		name    string
		events  []event
		ongoing bool // the log ends with them
		want    string
	}{
		{"a clock", with(stamped, of("widgets.x.org", status)), false, "rewrite main/status operator:30 status.message=time"},
		{"too few to tell", stamped[:19], true, ""},
		{"an order", series(30, quickly, func(i int) event {
			return stores(i, `"status":{"refs":[%s]}`, pick(i, `{"name":"a"},{"name":"b"}`, `{"name":"b"},{"name":"a"}`))
		}), false, "rewrite main operator:30 status.refs=order"},
		{"back and forth", flipped, false, "rewrite main operator:30 data[ca.crt]=value"},
		{"new values with no end", random, true, "rewrite main operator:30 data[key]=value"},
		{"new values that end", random, false, ""},
		{"progress", progress, true, ""},
		{"a counter that spins", series(120, quickly, func(i int) event { return stores(i, `"status":{"passes":%d}`, i) }), false, "rewrite main operator:120 status.passes=count"},
		{"a status that follows its spec", series(30, quickly, func(i int) event { return stores(i, `"status":{"observedGeneration":%d}`, i) }), true, ""},
		{"JSON patches", series(30, quickly, func(i int) event {
			return event{Verb: "patch", Sent: fmt.Sprintf(`[{"op":"replace","path":"/metadata/annotations/x.org~1seen","value":%q}]`, clock(i))}
		}), false, "rewrite main operator:30 metadata.annotations[x.org/seen]=time"},

		{"no bodies, until the end", bare(30, time.Second), true, "rewrite main operator:30"},
		{"no bodies, a burst", bare(99, quickly), false, ""},
		{"no bodies, a long burst", bare(100, quickly), false, "rewrite main operator:100"},
		{"no bodies, lasting", bare(21, 30*time.Second), false, "rewrite main operator:21"},
		{"no bodies, with pauses", bare(200, 2*time.Minute), true, ""},

		{"a fight", with(flipped, inTurn("a", "b")), false, "fight main a:15 b:15 data[ca.crt]=value"},
		{"a fight with no bodies", with(bare(30, time.Second), inTurn("a", "b")), true, "fight main a:15 b:15"},
		{"a fight with an autoscaler", series(30, time.Second, func(i int) event {
			e := stores(i, `"spec":{"replicas":%d}`, 1+i%2)
			e.Program, e.Subresource = pick(i, "operator", manager), pick(i, "", scale)
			return e
		}), false, "fight main kube-controller-manager:15 operator:15 spec.replicas=count"},
		{"a fight through the status", series(60, time.Second, func(i int) event {
			body := fmt.Sprintf(`{"metadata":{"resourceVersion":"%d","annotations":{%s}}}`, i+1, pick(i, "", `"revision":"1"`))
			return event{Program: pick(i, "operator", manager), Subresource: pick(i, "", status), Reply: body}
		}), false, "fight main kube-controller-manager:30 operator:30 metadata.annotations[revision]=value"},
		{"clients with a field each", with(series(30, quickly, func(i int) event {
			return stores(i, `"data":{"a":%q,"b":%q}`, hash(i/2), hash((i+1)/2))
		}), inTurn("a", "b")), false, ""},
		{"made and deleted", lives, true, "recreate main operator:20 operator:20"},
		{"made by one and deleted by another", with(lives, inTurn("a", "b")), true, "fight main a:20 b:20"},

		{"updates that change nothing", repeat(20, time.Minute, event{Version: "1", Reply: audittest.Object(1, `"data":{}`)}), false, "no-op main operator:20"},
		{"the same with no bodies", repeat(21, time.Second, event{Version: "1"}), false, "no-op main operator:20"},
		{"patches that change nothing", repeat(41, time.Second, idlePatch), true, "no-op main operator:40"},
		{"the same during a rollout", repeat(90, time.Second, idlePatch), false, ""},
		{"creates of what exists", repeat(40, time.Second, event{Verb: "create", Code: 409}), true, "no-op main operator:40"},

		{"conflicts", repeat(20, time.Second, event{Code: 409}), false, "conflict-storm main operator:20"},
		{"a few conflicts among many changes", slices.Concat(repeat(20, time.Minute, event{Code: 409}), with(bare(300, 4*time.Second), inTurn(manager))), true, ""},
		{"invalid patches", repeat(20, time.Second, event{Verb: "patch", Code: 415}), false, "refused main operator:20"},
		{"an outage", repeat(200, quickly, event{Code: 503}), true, ""},

		{"creates for one owner", owned(func(int) string { return "one" }), true, "runaway-creates job-* operator:30"},
		{"a create for each owner", owned(hash), true, ""},
		{"creates under random names", creates(30, time.Second, hashed), true, "runaway-creates web-* operator:30"},
		{"creates that end", creates(30, time.Second, hashed), false, ""},
		{"creates that are cleared away", slices.Concat(creates(30, time.Second, hashed),
			with(creates(30, time.Second, hashed), func(_ int, e *event) { e.Verb = "delete" })), true, ""},
		{"a numbered batch", creates(500, quickly, counted), true, ""},
		{"numbers with no end", creates(500, time.Second, counted), true, "runaway-creates web-* operator:500"},
		{"endless ReplicaSets", with(with(creates(20, time.Second, hashed), of("replicasets.apps", "")), inTurn(manager)), false, "runaway-creates web-* kube-controller-manager:20"},

		{"a lease", with(stamped, of("leases.coordination.k8s.io", "")), true, ""},
		{"events", with(creates(200, quickly, hashed), of("events", "")), true, ""},
		{"reviews", with(creates(200, quickly, hashed), of("subjectaccessreviews.authorization.k8s.io", "")), true, ""},
		{"tokens", with(creates(200, quickly, func(int) string { return "main" }), of("serviceaccounts", "token")), true, ""},
		{"a leader's lock", with(stamped, func(_ int, e *event) { e.Sent = `{"metadata":{"annotations":{"` + leaderAnnotation + `":""}}}` }), true, ""},
		{"a node's heartbeat", with(bare(200, 10*time.Second), of("nodes", status)), true, ""},
		{"a rollout", with(slices.Concat(
			with(bare(200, quickly), of("deployments.apps", status)), with(bare(200, quickly), of("replicasets.apps", "")),
			with(creates(200, quickly, hashed), of("pods", "")), with(creates(1, quickly, hashed), of("replicasets.apps", "")),
		), inTurn(manager)), true, ""},
	} {
		rest := later
		if c.ongoing {
			rest = nil
		}
		if got := spell(find(t, Defaults, c.events, rest)); got != c.want {
			t.Errorf("%s:\n got %q\nwant %q", c.name, got, c.want)
		}
	}
}

func TestRunsAddUp(t *testing.T) {
	storm := repeat(21, 2*time.Second, event{Code: 409})
	faults := find(t, Defaults, storm, with(storm, func(_ int, e *event) { e.At += time.Hour }))
	if len(faults) != 1 {
		t.Fatal(spell(faults))
	}
	f := faults[0]
	if got, want := fmt.Sprint(f.Requests, f.Active, f.Period, f.Last.Sub(f.First), int(f.PerMinute()), f.Ongoing), "42 1m20s 2s 1h0m40s 30 true"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestThresholds(t *testing.T) {
	burst := bare(10, time.Second)
	for thresholds, want := range map[Thresholds]int{
		{Count: 10, Pause: time.Second, Rate: 60, Burst: 10, Lasting: time.Hour}:       1,
		{Count: 11, Pause: time.Second, Rate: 60, Burst: 10, Lasting: time.Hour}:       0,
		{Count: 10, Pause: quickly, Rate: 60, Burst: 10, Lasting: time.Hour}:           0,
		{Count: 10, Pause: time.Second, Rate: 61, Burst: 10, Lasting: time.Hour}:       0,
		{Count: 10, Pause: time.Second, Rate: 60, Burst: 11, Lasting: time.Hour}:       0,
		{Count: 10, Pause: time.Second, Rate: 60, Burst: 11, Lasting: 9 * time.Second}: 1,
	} {
		if got := find(t, thresholds, burst, later); len(got) != want {
			t.Errorf("%+v: got %q, want %d faults", thresholds, spell(got), want)
		}
	}
}

func TestIgnored(t *testing.T) {
	fight := with(with(bare(30, time.Second), inTurn("a", "b")), of("deployments.apps", ""))
	for patterns, want := range map[string]int{
		"": 0, "a": 0, "a, b": 1, "system:serviceaccount:shop:*": 1, "Deployments": 1, "deployments.apps/ma*": 1, "deployments/other": 0, "(": 0,
	} {
		var ignored Ignored
		if err := ignored.Add(strings.Split(patterns, ",")); err != nil {
			t.Fatal(err)
		}
		if kept, dropped := ignored.Filter(find(t, Defaults, fight)); dropped != want || len(kept) != 1-want {
			t.Errorf("%q drops %d, want %d", patterns, dropped, want)
		}
	}
}

// TestForgets shows what keeps the memory level: nothing is kept of an object that has come to rest.
func TestForgets(t *testing.T) {
	f := NewFinder(Defaults)
	feed(t, f, series(4000, time.Second, func(i int) event {
		e := stores(i, `"data":{"key":%q}`, hash(i))
		e.Name, e.Verb = fmt.Sprint("team", i/5, "x-web"), pick(i, "create", "update", "update", "update", "update")
		return e
	}))
	if most := 2*int(Defaults.Pause.Seconds())/5 + 2; len(f.objects) > most || len(f.families) > most {
		t.Errorf("%d objects and %d families are kept, want at most %d", len(f.objects), len(f.families), most)
	}
	if f.Faults(time.Time{}); f.bodies != 0 {
		t.Errorf("%d bytes of bodies are still counted", f.bodies)
	}
}
