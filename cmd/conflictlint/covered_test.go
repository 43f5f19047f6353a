package main

import (
	"strings"
	"testing"

	"github.com/conflictlint/conflictlint/internal/testutil/drivertest"
)

const coveredPackage = `-- depot/depot.go --
package depot

import "demo/store"

func Save(c store.Client, w *store.Widget) error {
	return c.Update(w)
}
`

func TestStaleEntryAcceptsWhatItCovered(t *testing.T) {
	for _, c := range []struct {
		entry        string
		expectedCode int
	}{
		{"Save rawupdate/unretried demo/store.Widget Update", exitClean},
		{"Save uncheckederr/swallowed - Update", exitClean},
		{"Save lostwrite/unsaved demo/store.Widget Update", exitFindings},
		{"Save rawupdate/unretried demo/store.Gadget Update", exitFindings},
		{"Save rawupdate/unretried demo/store.Widget UpdateStatus", exitFindings},
		{"Other uncheckederr/swallowed demo/store.Widget Update", exitFindings},
	} {
		t.Run(c.entry, func(t *testing.T) {
			drivertest.Enter(t, project+coveredPackage)
			drivertest.Write(t, "accepted", baselineHeader+"demo/depot "+c.entry+"\n")
			expectedOutput := map[int]string{exitFindings: "rawupdate/plain"}[c.expectedCode]
			conflictlint(t, "-baseline=accepted", "-prune-baseline", "./depot").want(c.expectedCode, expectedOutput, "wrote accepted")
			isRewritten := strings.Contains(drivertest.Read(t, "accepted"), "demo/depot Save rawupdate/plain demo/store.Widget Update")
			if isRewritten != (c.expectedCode == exitClean) {
				t.Errorf("the pruned baseline is\n%s", drivertest.Read(t, "accepted"))
			}
		})
	}
}

func TestLiveEntryAcceptsNoSecondUpdate(t *testing.T) {
	drivertest.Enter(t, project+coveredPackage)
	drivertest.Edit(t, "depot/depot.go", "return c.Update(w)", "c.Update(w)\n\treturn nil")
	drivertest.Write(t, "accepted", baselineHeader+"demo/depot Save uncheckederr/discarded demo/store.Widget Update\n")
	conflictlint(t, "-baseline=accepted", "./depot").want(exitClean, "", "in the baseline")
	drivertest.Edit(t, "depot/depot.go", "c.Update(w)", "if w.Spec == \"\" {\n\t\treturn c.Update(w)\n\t}\n\tc.Update(w)")
	conflictlint(t, "-baseline=accepted", "./depot").want(exitFindings, "rawupdate/plain")
}
