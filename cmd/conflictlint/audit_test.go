package main

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/conflictlint/conflictlint/internal/audit/auditreport"
	"github.com/conflictlint/conflictlint/internal/lint/config"
	"github.com/conflictlint/conflictlint/internal/testutil/audittest"
	"github.com/conflictlint/conflictlint/internal/testutil/drivertest"
)

// idleLog shows the project's reconciler at work.
var idleLog = audittest.Log(audittest.Repeat(30, time.Second, audittest.Event{Resource: "widgets.x.org", Subresource: "status", Version: "1"}))

func TestAudit(t *testing.T) {
	const fault, lead = "no-op: writes to the status of widgets.x.org/main", "store/store.go:17:9: ctl.Reconciler: update status"
	drivertest.Enter(t, project+"-- logs/audit.log --\n"+idleLog+"{\"kind\":\"Ev\n-- notes.txt --\nhello")
	conflictlint(t, "audit", "-log=logs").want(exitFindings, lead, "30 events in 1 file over 29s, 30 writes; 1 fault; passed over 1 damaged line")
	conflictlint(t, "audit", "-log=logs", "-format=json").want(exitFindings, `"file": "store/store.go"`)
	conflictlint(t, "audit", "-log=logs", "-no-source").want(exitFindings, fault, "run this in the controller's module")
	conflictlint(t, "audit", "-log=logs", "-count=30").want(exitClean, "", "no faults")
	conflictlint(t, "audit", "-log=logs", "-ignore=operator").want(exitClean, "", "1 ignored")
	conflictlint(t, "audit", "-log=logs", "./absent").want(exitTrouble, fault, "directory not found")
	for args, message := range map[string]string{
		"":                           "audit needs a log",
		"-log=absent":                "absent",
		"-log=notes.txt":             "notes.txt: no audit event",
		"-log logs notes.txt":        "give -log before each log",
		"-log=logs -count=1":         "at least 2",
		"-log=logs -pause=0s":        "above zero",
		"-log=logs -rate=NaN":        "-rate must be",
		"-log=logs -format=sarif":    `unknown format "sarif"`,
		"-log=logs -no-source ./...": "takes no packages",
		"-log=logs -maps=notes.txt":  "notes.txt: not a map",
	} {
		conflictlint(t, strings.Fields("audit "+args)...).want(exitTrouble, "", message)
	}

	drivertest.Write(t, "map.json", conflictlint(t, "map", "-format=json").stdout)
	drivertest.Must(t, os.Remove("go.mod"))
	conflictlint(t, "audit", "-log=logs", "-maps=map.json").want(exitFindings, "demo/"+lead)
}

func TestAuditSettings(t *testing.T) {
	drivertest.Enter(t, "-- audit.log --\n"+idleLog)
	with := func(settings string, flags ...string) result {
		drivertest.Write(t, config.FileName, settings)
		return conflictlint(t, append([]string{"audit", "-log=audit.log"}, flags...)...)
	}
	with("audit: {count: 30, pause: 2m, lasting: 1h, rate: 0.5, burst: 9}").want(exitClean, "", "no faults")
	with("audit: {count: 30}", "-count=29").want(exitFindings, "no-op")
	with("audit: {ignore: [other, operator]}", "-ignore=third").want(exitClean, "", "1 ignored")
	with("audit:\n  pause: 90").want(exitTrouble, "", `.yaml:2: "90" is no value for pause`)
	with("audit: {cuont: 30}").want(exitTrouble, "", `the nearest is "count"`)
	with("audit: {count: 0}").want(exitTrouble, "", "at least 2")
}

func TestAuditOfStandardInputWithNoGo(t *testing.T) {
	self, err := os.Executable()
	drivertest.Must(t, err)
	cmd := exec.CommandContext(t.Context(), self, "audit", "-log", "-")
	cmd.Dir, cmd.Stdin, cmd.Env = t.TempDir(), strings.NewReader(idleLog), []string{"CONFLICTLINT_TEST_MAIN=1"}
	if out, _ := cmd.Output(); cmd.ProcessState.ExitCode() != exitFindings || !strings.HasPrefix(string(out), "no-op: ") {
		t.Errorf("%v: %s", cmd.ProcessState, out)
	}
}

func TestAuditPrintsNoSecret(t *testing.T) {
	const secret = "hunter2"
	encoded := base64.StdEncoding.EncodeToString([]byte(secret + "--"))
	writes := func(name string, event func(value string) audittest.Event) []audittest.Event {
		return audittest.Series(30, time.Second, func(i int) audittest.Event {
			e := event(fmt.Sprint(encoded, "AAA", i%2))
			e.Resource, e.Name = "secrets", name
			return e
		})
	}
	log := audittest.Log(
		writes("whole", func(value string) audittest.Event {
			return audittest.Event{Reply: fmt.Sprintf(`{"metadata":{"annotations":{"applied":"{\"%s\":1}"}},"data":{"a":%[1]q}}`, value)}
		}),
		writes("merged", func(value string) audittest.Event {
			return audittest.Event{Verb: "patch", Sent: fmt.Sprintf(`{"stringData":{"b":"%s%s"}}`, secret, value)}
		}),
		writes("patched", func(value string) audittest.Event {
			return audittest.Event{Verb: "patch", Sent: fmt.Sprintf(`[{"op":"add","path":"/data/c","value":%q}]`, value)}
		}),
		writes("refused", func(value string) audittest.Event {
			return audittest.Event{Code: 422, Reply: fmt.Sprintf(`{"kind":"Status","message":"invalid value %s"}`, value)}
		}))
	cut := `{"kind":"Event","auditID":"1","requestObject":{"data":{"d":"` + encoded
	drivertest.Enter(t, "-- audit.log --\n"+log+cut+"\n-- cut.log --\n"+cut)
	for format := range auditreport.Formats {
		r := conflictlint(t, "audit", "-log=audit.log", "-format", format).want(exitFindings, "stringData[b]", "4 faults")
		all := r.String() + conflictlint(t, "audit", "-log=cut.log", "-format", format).want(exitTrouble, "", "cut or damaged").String()
		if strings.Contains(all, secret) || strings.Contains(all, encoded) {
			t.Errorf("a value is printed: %s", all)
		}
	}
}

func TestAuditKeepsTextAsText(t *testing.T) {
	const odd = "a\n::error::b\r\x1b[2J\u009b\u202e\x7f##[error]\"%d"
	quoted, err := json.Marshal(odd)
	drivertest.Must(t, err)
	mutation, err := json.Marshal(fmt.Sprintf(`{"webhook":%s,"mutated":true}`, quoted))
	drivertest.Must(t, err)
	drivertest.Enter(t, "-- audit.log --\n"+audittest.Log(audittest.Series(60, time.Second, func(i int) audittest.Event {
		return audittest.Event{
			Resource: odd, Name: odd + fmt.Sprint(i%2), Program: odd, Query: "?fieldManager=%0A::error::%1B",
			Reply:       audittest.Object(i, fmt.Sprintf(`%s:%d`, quoted, i/2%2)),
			Annotations: fmt.Sprintf(`{"mutation.webhook.admission.k8s.io/round_0_index_0":%s}`, mutation),
		}
	})))
	for format := range auditreport.Formats {
		r := conflictlint(t, "audit", "-log=audit.log", "-format", format).want(exitFindings, `a\n::error::b`, "2 faults")
		for line := range strings.SplitSeq(r.stdout+r.stderr, "\n") {
			isCommand := strings.HasPrefix(strings.TrimSpace(line), "::") || strings.Contains(line, "##[")
			if isCommand || strings.ContainsFunc(line, func(r rune) bool { return !unicode.IsPrint(r) }) {
				t.Errorf("%s has the line %q", format, line)
			}
		}
	}
	var report auditreport.Report
	drivertest.Must(t, json.Unmarshal([]byte(conflictlint(t, "audit", "-log=audit.log", "-format=json").stdout), &report))
	if got := report.Faults[0].Name; got != odd+"0" {
		t.Errorf("JSON has the name %q", got)
	}
}
