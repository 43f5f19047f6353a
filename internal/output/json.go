package output

import (
	"encoding/json"
	"io"

	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

type jsonFinding struct {
	Check string `json:"check"`
	Level string `json:"level"`
	jsonMessage
	Related []jsonMessage `json:"related"`
	Calls   []JSONCall    `json:"calls"`
	Witness []string      `json:"witness"`
	Also    []jsonAlso    `json:"also"`
	Kind    string        `json:"kind,omitempty"`
	Fails   bool          `json:"fails"`
	Fix     string        `json:"fix,omitempty"` // its title
	URL     string        `json:"url"`
	Changed *Place        `json:"changed,omitempty"`
}

// JSONCall is one link in a chain of calls.
type JSONCall struct {
	Place
	Function string `json:"function"`
	Message  string `json:"message"`
}

// JSONCalls returns a chain of calls as JSON shows it.
func JSONCalls(dir string, calls []model.Call) []JSONCall {
	links := []JSONCall{}
	for _, call := range calls {
		links = append(links, JSONCall{At(dir, call.Pos), call.Func, describeCall(call)})
	}
	return links
}

type jsonAlso struct {
	Check string `json:"check"`
	Level string `json:"level"`
	jsonMessage
}

type jsonGap struct {
	Check string `json:"check,omitempty"`
	jsonMessage
	Cause tristate.Cause `json:"cause"`
	Gap   jsonMessage    `json:"gap"`
}

type jsonMessage struct {
	*Place         // nil for an error that has none
	Message string `json:"message"`
}

type jsonSummary struct {
	Packages      int           `json:"packages"`
	Reconcilers   int           `json:"reconcilers"`
	Writes        int           `json:"writes"`
	UnknownKind   int           `json:"unknownKind"`
	Baselined     int           `json:"baselined"`
	StaleBaseline int           `json:"staleBaseline"`
	StaleEntries  []string      `json:"staleEntries"`
	Base          *jsonBase     `json:"base,omitempty"`
	Skipped       []jsonMessage `json:"skipped"`
	Gaps          []jsonGap     `json:"gaps"`
	UnusedIgnores []jsonMessage `json:"unusedIgnores"`
	PassedOver    []string      `json:"passedOver"`
	LeftOut       []jsonLeftOut `json:"leftOut"`
	Hints         []jsonMessage `json:"hints"`
}

type jsonBase struct {
	Commit string `json:"commit"`
	Old    int    `json:"old"`
}

type jsonLeftOut struct {
	File string   `json:"file"`
	Tags []string `json:"tags"`
}

func jsonReport(w io.Writer, r *Report) error {
	message := func(pos source.Pos, text string) jsonMessage {
		if !pos.IsValid() {
			return jsonMessage{Message: text}
		}
		return jsonMessage{new(At(r.Dir, pos)), text}
	}
	findings, errors := []jsonFinding{}, []jsonMessage{}
	for _, it := range r.New() {
		f := jsonFinding{
			Check: it.Check, Level: it.Level.String(), jsonMessage: message(it.Pos, it.Message),
			Related: []jsonMessage{}, Kind: it.Kind, Fails: it.Fails, URL: check.URL(it.Check),
			Calls: JSONCalls(r.Dir, it.Calls), Witness: append([]string{}, it.Witness...), Also: []jsonAlso{},
		}
		for _, also := range it.Also {
			f.Also = append(f.Also, jsonAlso{also.Check, also.Level.String(), message(also.Pos, also.Message)})
		}
		for _, related := range it.Related {
			f.Related = append(f.Related, message(related.Pos, related.Message))
		}
		if it.Fix != nil {
			f.Fix = it.Fix.Message
		}
		if pos := r.blame(it); pos.IsValid() {
			f.Changed = new(At(r.Dir, pos))
		}
		findings = append(findings, f)
	}
	for _, p := range r.Errors {
		errors = append(errors, message(p.Pos, r.message(p)))
	}
	summary := jsonSummary{
		Packages: r.Packages, Reconcilers: r.Reconcilers, Writes: r.Writes, UnknownKind: r.UnknownKind,
		Baselined: r.accepted(), StaleBaseline: len(r.Stale), StaleEntries: []string{},
		Skipped: []jsonMessage{}, UnusedIgnores: []jsonMessage{}, PassedOver: r.passedOver(),
		LeftOut: []jsonLeftOut{}, Hints: []jsonMessage{}, Gaps: []jsonGap{},
	}
	for _, k := range r.Stale {
		summary.StaleEntries = append(summary.StaleEntries, k.String())
	}
	if r.Base != nil {
		summary.Base = &jsonBase{r.Base.Commit, len(report.Shown(r.Base.Old))}
	}
	for _, v := range r.Gaps {
		summary.Gaps = append(summary.Gaps, jsonGap{v.Check, message(v.Pos, v.Message()), v.Gap.Cause, message(v.Gap.At, v.Gap.String())})
	}
	for _, f := range r.LeftOut {
		summary.LeftOut = append(summary.LeftOut, jsonLeftOut{Relative(r.Dir, f.File), f.Tags})
	}
	for _, hint := range r.Hints {
		summary.Hints = append(summary.Hints, message(hint.Pos, r.message(hint)))
	}
	for _, f := range r.Skipped {
		summary.Skipped = append(summary.Skipped, message(f.Pos, f.Func+": "+f.Reason))
	}
	for _, d := range r.Unused {
		summary.UnusedIgnores = append(summary.UnusedIgnores, message(d.Pos, d.Name))
	}
	return WriteJSON(w, struct {
		Findings []jsonFinding `json:"findings"`
		Errors   []jsonMessage `json:"errors"`
		Summary  jsonSummary   `json:"summary"`
	}{findings, errors, summary})
}

// WriteJSON prints an indented document.
func WriteJSON(w io.Writer, document any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}
