package output

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"honnef.co/go/tools/sarif"

	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// sarifRun differs from sarif.Run in that it keeps an empty list of results, which is what tells a
// clean run from one that did not look, and in that it carries errors.
type sarifRun struct {
	Tool struct {
		Driver sarifDriver `json:"driver"`
	} `json:"tool"`
	Bases       map[string]sarif.ArtifactLocation `json:"originalUriBaseIds"`
	Invocations []sarifInvocation                 `json:"invocations"`
	ColumnKind  string                            `json:"columnKind"`
	Results     []sarifResult                     `json:"results"`
}

type sarifDriver struct {
	sarif.ToolComponent
	Rules []sarifRule `json:"rules"`
}

type sarifRule struct {
	sarif.ReportingDescriptor
	FullDescription sarif.Message `json:"fullDescription"`
}

// sarifResult adds what identifies a finding from run to run, and the calls that lead to it.
type sarifResult struct {
	sarif.Result
	Fingerprints map[string]string `json:"partialFingerprints"`
	CodeFlows    []sarifCodeFlow   `json:"codeFlows,omitempty"`
}

type sarifCodeFlow struct {
	ThreadFlows []sarifThreadFlow `json:"threadFlows"`
}

type sarifThreadFlow struct {
	Locations []sarifStep `json:"locations"`
}

type sarifStep struct {
	Location     sarif.Location `json:"location"`
	NestingLevel int            `json:"nestingLevel"`
}

type sarifInvocation struct {
	sarif.Invocation
	Notifications []sarifNotification `json:"toolExecutionNotifications,omitempty"`
}

type sarifNotification struct {
	Level   string        `json:"level"`
	Message sarif.Message `json:"message"`
}

// sarifText keeps text from being read as a link or a placeholder.
var sarifText = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func sarifReport(w io.Writer, r *Report) error {
	r = r.fromRoot()
	run := sarifRun{ColumnKind: "utf16CodeUnits", Results: []sarifResult{}}
	run.Bases = map[string]sarif.ArtifactLocation{sarifRoot: {URI: strings.TrimSuffix(fileURI(r.Dir), "/") + "/"}}
	run.Tool.Driver.ToolComponent = sarif.ToolComponent{Name: "conflictlint", Version: r.Version}
	for _, c := range check.All() {
		opening, _, _ := strings.Cut(c.Text, "\n\n")
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, sarifRule{sarif.ReportingDescriptor{
			ID:                   c.Name,
			ShortDescription:     sarif.Message{Text: c.Title},
			Help:                 sarif.Message{Text: cmp.Or(c.Text, c.Title), Markdown: c.Text},
			HelpURI:              check.URL(c.Name),
			DefaultConfiguration: sarif.ReportingConfiguration{Enabled: true, Level: c.Level.String()},
		}, sarif.Message{Text: strings.Join(strings.Fields(opening), " ")}})
	}
	files, hashes, fingerprint := sources{}, lineHashes{}, r.fingerprints()
	for _, it := range r.New() {
		shown := r.atChange(it)
		result := r.sarifResult(files, shown)
		result.Fingerprints = map[string]string{"conflictlint/v1": fingerprint(it)}
		if hash, ok := hashes.at(files, shown.Pos); ok {
			result.Fingerprints["primaryLocationLineHash"] = hash
		}
		run.Results = append(run.Results, result)
	}
	invocation := sarifInvocation{Invocation: sarif.Invocation{ExecutionSuccessful: len(r.Errors) == 0}}
	for _, p := range r.Errors {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{sarif.Error, sarif.Message{Text: sarifText.Replace(r.describe(p))}})
	}
	for _, v := range r.Gaps {
		if !v.Strict {
			text := sarifText.Replace(r.describe(report.Problem{Pos: v.Pos, Message: v.Note().Message}))
			invocation.Notifications = append(invocation.Notifications, sarifNotification{sarif.Note, sarif.Message{Text: text}})
		}
	}
	run.Invocations = []sarifInvocation{invocation}
	return WriteJSON(w, struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}{"https://json.schemastore.org/sarif-2.1.0.json", sarif.Version, []sarifRun{run}})
}

func (r *Report) sarifResult(files sources, it report.Item) sarifResult {
	result := sarifResult{Result: sarif.Result{
		RuleID: it.Check, Kind: sarif.Fail, Level: it.Level.String(),
		Message:      sarif.Message{Text: sarifText.Replace(it.Message)},
		Locations:    []sarif.Location{{PhysicalLocation: r.sarifLocation(files, it.Pos)}},
		Fixes:        r.sarifFixes(files, it.Fix),
		Suppressions: []sarif.Suppression{},
	}}
	for i, related := range it.Places() {
		// GitHub shows only the places that the message links to.
		result.Message.Text += fmt.Sprintf("\n[%s](%d)", sarifText.Replace(related.Message), i+1)
		result.RelatedLocations = append(result.RelatedLocations, sarif.Location{
			ID:               i + 1,
			Message:          &sarif.Message{Text: sarifText.Replace(related.Message)},
			PhysicalLocation: r.sarifLocation(files, related.Pos),
		})
	}
	var steps []sarifStep
	for depth, call := range it.Calls {
		message := &sarif.Message{Text: sarifText.Replace(describeCall(call))}
		steps = append(steps, sarifStep{sarif.Location{Message: message, PhysicalLocation: r.sarifLocation(files, call.Pos)}, depth})
	}
	if steps != nil {
		result.CodeFlows = []sarifCodeFlow{{[]sarifThreadFlow{{steps}}}}
	}
	return result
}
