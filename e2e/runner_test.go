//go:build e2e

package e2e

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// contexts holds the values that the expressions in action.yml can name.
type contexts map[string]string

var expression = regexp.MustCompile(`\$\{\{ (.*?) \}\}`)

// expand evaluates the expressions in text, which are names joined by "&&" and "||".
func (c contexts) expand(text string) string {
	return expression.ReplaceAllStringFunc(text, func(match string) (value string) {
		for conjunction := range strings.SplitSeq(expression.FindStringSubmatch(match)[1], " || ") {
			for name := range strings.SplitSeq(conjunction, " && ") {
				if value = c[name]; value == "" {
					break
				}
			}
			if value != "" {
				break
			}
		}
		return value
	})
}

// withValue returns a copy in which name has the given value.
func (c contexts) withValue(name, value string) contexts {
	c = maps.Clone(c)
	c[name] = value
	return c
}

// runner simulates GitHub's. Its temporary directory lasts from job to job, as if the cache had restored it.
type runner struct{ actionDirectory, tempDirectory, actionCommit string }

func newRunner(t *testing.T) runner {
	source, commit := published(t)
	r := runner{t.TempDir(), t.TempDir(), commit}
	source.do("bash", "-c", `git archive HEAD | tar -xC "$0"`, r.actionDirectory)
	return r
}

// checkOut fetches one commit with no history, as actions/checkout does.
func checkOut(t *testing.T, origin *project, commit string) *project {
	p := &project{t: t, dir: filepath.Join(t.TempDir(), "a checkout"), env: slices.Clone(origin.env)}
	origin.do("git", "init", p.dir)
	p.do("git", "remote", "add", "origin", origin.url())
	p.do("git", "fetch", "--no-tags", "--depth=1", "origin", commit)
	p.do("git", "checkout", commit)
	return p
}

type jobResult struct {
	log, summary string
	exitCode     int
	cacheKey     string
	restoreKeys  []string
}

// runJob runs the action's scripts in a workspace until one fails, and verifies that they leave the checkout unchanged.
func (r runner) runJob(workspace *project, event contexts) (result jobResult) {
	t := workspace.t
	t.Helper()
	var action struct {
		Inputs map[string]struct{ Default string }
		Runs   struct {
			Steps []struct {
				ID, Run   string
				Directory string `yaml:"working-directory"`
				Env, With map[string]string
			}
		}
	}
	if err := yaml.Unmarshal(must(os.ReadFile(filepath.Join(r.actionDirectory, "action.yml"))), &action); err != nil {
		t.Fatal(err)
	}
	c := contexts{"runner.temp": r.tempDirectory, "github.job": "lint", "github.event.repository.default_branch": "main"}
	for name, input := range action.Inputs {
		c["inputs."+name] = input.Default
	}
	maps.Copy(c, event)

	before, summaryFile := readCheckout(workspace), filepath.Join(t.TempDir(), "summary")
	for _, step := range action.Runs.Steps {
		if step.ID == "restore" {
			result.cacheKey, result.restoreKeys = c.expand(step.With["key"]), strings.Fields(c.expand(step.With["restore-keys"]))
		}
		if step.Run == "" || result.exitCode != 0 {
			continue
		}
		outputFile := filepath.Join(t.TempDir(), "outputs")
		shell := &project{t: t, dir: filepath.Join(workspace.dir, c.expand(step.Directory))}
		shell.env = append(slices.Clone(workspace.env), "GITHUB_ACTION_PATH="+r.actionDirectory, "GITHUB_OUTPUT="+outputFile,
			"GITHUB_STEP_SUMMARY="+summaryFile, "GITHUB_WORKSPACE="+workspace.dir, "RUNNER_TEMP="+r.tempDirectory,
			"GITHUB_EVENT_NAME="+c["github.event_name"], "GITHUB_SHA="+c["github.sha"], "GITHUB_REF="+c["github.ref"], "GOFLAGS=-mod=vendor")
		for name, value := range step.Env {
			shell.env = append(shell.env, name+"="+c.expand(value))
		}
		stdout, stderr, exitCode := shell.run("bash", "-e", "-o", "pipefail", "-c", step.Run)
		result.log, result.exitCode = result.log+stdout+stderr, exitCode
		outputs, _ := os.ReadFile(outputFile) // most steps write none
		name, value, _ := strings.Cut(strings.TrimSpace(string(outputs)), "=")
		c["steps."+step.ID+".outputs."+name] = value
	}
	summary, _ := os.ReadFile(summaryFile) // there is none if the command did not run
	result.summary = string(summary)
	if after := readCheckout(workspace); after != before {
		t.Errorf("the action changed the checkout from\n%s\nto\n%s", before, after)
	}
	if !strings.Contains(result.log, "commit "+r.actionCommit) {
		t.Errorf("the log does not name the action's commit:\n%s", result.log)
	}
	return result
}

// readCheckout returns the checksums of the work tree, the index, HEAD, the refs and the configuration.
func readCheckout(workspace *project) string {
	return workspace.do("bash", "-c", `find . \( -path '*/.git/objects' -o -name FETCH_HEAD -o -name shallow \) -prune -o -type f -exec cksum {} + | sort`)
}

// expect checks the exit code, and that the log contains each text.
func (j jobResult) expect(t *testing.T, exitCode int, texts ...string) jobResult {
	t.Helper()
	if j.exitCode != exitCode || slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(j.log, text) }) {
		t.Errorf("exit code %d, expected %d and %q:\n%s", j.exitCode, exitCode, texts, j.log)
	}
	return j
}

// expectAbsent checks that the log contains none of the texts.
func (j jobResult) expectAbsent(t *testing.T, texts ...string) {
	t.Helper()
	if slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(j.log, text) }) {
		t.Errorf("expected none of %q:\n%s", texts, j.log)
	}
}
