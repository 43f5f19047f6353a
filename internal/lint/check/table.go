package check

import "slices"

// analyzers maps each analyzer to what it reports.
var analyzers = map[string]string{
	"rawupdate":     "report Updates whose conflicts are not handled",
	"uncheckederr":  "report failed writes that nobody notices",
	"statuswrite":   "report needless writes and controllers that wake themselves",
	"lostwrite":     "report changes that never reach the API server",
	"writefight":    "report controllers that undo each other's writes",
	"runaway":       "report code that creates objects without end",
	"starvation":    "report loops in which one failing item holds up the rest",
	"cachemutation": "report changes to objects in an informer's cache",
}

// table lists the checks in the order in which they are shown. Their texts are in the folder text.
var table = []Check{
	{Name: "rawupdate/unretried", Level: Warning, Title: "An Update whose conflict causes no retry"},
	{Name: "rawupdate/plain", Level: Warning, Title: "An Update outside a retry"},
	{Name: "rawupdate/stale-retry", Level: Error, Title: "A retry that resends the same stale object"},
	{Name: "rawupdate/unsafe-retry", Level: Warning, Title: "A retry whose attempt is not safe to repeat"},
	{Name: "rawupdate/stale-object", Level: Error, Title: "A write with an outdated or missing resourceVersion"},
	{Name: "rawupdate/masked-conflict", Level: Error, Title: "A conflict hidden from the code that tests for it"},
	{Name: "rawupdate/flaky-test", Level: Warning, Title: "A test that fails on one conflict"},

	{Name: "uncheckederr/discarded", Level: Error, Title: "A write whose error is never read"},
	{Name: "uncheckederr/swallowed", Level: Warning, Title: "A failed write reported as success"},
	{Name: "uncheckederr/overwritten", Level: Error, Title: "A write's error lost to another assignment"},

	{Name: "statuswrite/unguarded", Level: Warning, Title: "A write on every pass, with no check for a change"},
	{Name: "statuswrite/broken-guard", Level: Error, Title: "A check for a change that cannot work"},
	{Name: "statuswrite/defaulted-guard", Level: Warning, Title: "A comparison that server defaults always defeat"},
	{Name: "statuswrite/unstable-value", Level: Error, Title: "A written value that differs on every pass"},
	{Name: "statuswrite/unstable-order", Level: Warning, Title: "A written list in random order"},
	{Name: "statuswrite/flip-flop", Level: Error, Title: "Two values written to one field in every pass"},

	{Name: "lostwrite/wrong-endpoint", Level: Error, Title: "A change sent to an endpoint that drops it"},
	{Name: "lostwrite/clobbered", Level: Error, Title: "Unsaved changes replaced by the server's reply"},
	{Name: "lostwrite/empty-patch", Level: Error, Title: "A patch whose base hides the change"},
	{Name: "lostwrite/unsaved", Level: Warning, Title: "A change that no write follows"},
	{Name: "lostwrite/unlocked-list", Level: Warning, Title: "A merge patch that replaces a shared list"},
	{Name: "lostwrite/refused-patch", Level: Warning, Title: "A strategic merge patch of a custom resource"},

	{Name: "writefight/shared-status", Level: Warning, Title: "Several controllers overwriting one status"},
	{Name: "writefight/shared-object", Level: Warning, Title: "Several controllers rebuilding one object"},
	{Name: "writefight/field-manager", Level: Error, Title: "Different fields applied under one manager name"},
	{Name: "writefight/blind-replace", Level: Warning, Title: "A replacement that erases what others added"},

	{Name: "runaway/owned-mutation", Level: Warning, Title: "An admission mutator that fights a parent controller"},
	{Name: "runaway/duplicate-create", Level: Warning, Title: "A Create that a lagging cache repeats"},

	{Name: "starvation/early-exit", Level: Warning, Title: "A loop over independent targets that stops at the first failure"},

	{Name: "cachemutation/in-place", Level: Error, Title: "A cached object changed without a copy"},
}

// covered lists, for a check, those of other analyzers or packages whose finding at the same line to change is the
// same fault, told again.
var covered = map[string][]string{
	"uncheckederr/discarded":   {"rawupdate/unretried", Policy},
	"uncheckederr/overwritten": {"rawupdate/unretried", Policy},
	"uncheckederr/swallowed":   {"rawupdate/unretried", Policy},
	"rawupdate/unretried":      {Policy},
	"statuswrite/unguarded":    {Policy},
}

// Policy is the one check that needs no harm, and that some projects rightly do not want.
const Policy = "rawupdate/plain"

// Covers reports whether a finding of one check also tells the fault of another's at the same line to change.
func Covers(name, other string) bool { return slices.Contains(covered[name], other) }

// Reach is larger for a check than for any that it covers.
func Reach(name string) (reach int) {
	for _, other := range covered[name] {
		reach = max(reach, Reach(other)+1)
	}
	return reach
}
