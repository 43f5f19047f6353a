package main

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/conflictlint/conflictlint/internal/testutil/drivertest"
)

// The pattern uses nothing in which JavaScript's regular expressions differ from Go's.
func TestProblemMatcherOfVSCodeTask(t *testing.T) {
	var file struct {
		Tasks []struct {
			Args           []string
			ProblemMatcher struct {
				Pattern struct {
					Regexp                             string
					File, Line, Column, Severity, Code int
				}
			}
		}
	}
	drivertest.Must(t, json.Unmarshal([]byte(drivertest.Read(t, "../../examples/tasks.json")), &file))
	task := file.Tasks[0]
	pattern := task.ProblemMatcher.Pattern
	drivertest.Enter(t, project)
	drivertest.Write(t, "ctl/new one.go", poke)
	drivertest.Write(t, ".conflictlint.yaml", "rules: [{paths: [ctl/new one.go], checks: {all: note}}]")

	var got []string
	run := conflictlint(t, append(task.Args, only)...)
	for line := range strings.SplitSeq(run.stdout+run.stderr, "\n") {
		if m := regexp.MustCompile(pattern.Regexp).FindStringSubmatch(line); m != nil {
			got = append(got, strings.Join([]string{m[pattern.File], m[pattern.Line], m[pattern.Column], m[pattern.Severity], m[pattern.Code]}, "|"))
		}
	}
	want := []string{"ctl/ctl.go|15|2|error|uncheckederr/discarded", "ctl/new one.go|6|2|note|uncheckederr/discarded"}
	if !slices.Equal(got, want) {
		t.Errorf("the matcher reads %q, want %q, in\n%v", got, want, run)
	}
}
