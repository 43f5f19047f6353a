//go:build e2e

package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"net/url"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const (
	severityError = iota + 1
	severityWarning
	severityInformation
)

type object = map[string]any

type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type span struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

type diagnostic struct {
	Range              span
	Severity           int
	Source, Message    string
	CodeDescription    struct{ Href string }
	RelatedInformation []struct{ Location struct{ URI string } }
}

// editor is as much of an LSP client as the tests need.
type editor struct {
	*project
	server  *exec.Cmd
	in      io.WriteCloser
	out     *bufio.Reader
	lastID  int
	version int
}

type message struct {
	ID             *int
	Method         string
	Params, Result json.RawMessage
	Error          *struct{ Message string }
}

func (p *project) startEditor() *editor {
	e := &editor{project: p, server: p.command(bin("gopls"))}
	e.in, e.out = must(e.server.StdinPipe()), bufio.NewReader(must(e.server.StdoutPipe()))
	if err := e.server.Start(); err != nil {
		p.t.Fatal(err)
	}
	e.call("initialize", object{
		"rootUri":               e.uri("."),
		"initializationOptions": object{"pullDiagnostics": true},
		"capabilities":          object{"textDocument": object{"publishDiagnostics": object{"relatedInformation": true}}},
	}, new(any))
	e.send(object{"method": "initialized", "params": object{}})
	return e
}

func (e *editor) stop() {
	e.call("shutdown", nil, new(any))
	e.send(object{"method": "exit"})
	_, _ = io.Copy(io.Discard, e.out) // until the server has gone
	if err := e.server.Wait(); err != nil {
		e.t.Errorf("gopls: %v", err)
	}
}

func (e *editor) uri(name string) string {
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(filepath.Join(e.dir, name))}).String()
}

func (e *editor) send(m object) {
	m["jsonrpc"] = "2.0"
	body := must(json.Marshal(m))
	must(fmt.Fprintf(e.in, "Content-Length: %d\r\n\r\n%s", len(body), body))
}

// receive returns the next response or notification, and answers the server's requests with nothing.
func (e *editor) receive() message {
	for {
		header := must(textproto.NewReader(e.out).ReadMIMEHeader())
		body := make([]byte, must(strconv.Atoi(header.Get("Content-Length"))))
		must(io.ReadFull(e.out, body))
		var m message
		e.decode(body, &m)
		if m.ID == nil || m.Method == "" {
			return m
		}
		e.send(object{"id": *m.ID, "result": nil})
	}
}

func (e *editor) decode(data []byte, into any) {
	if err := json.Unmarshal(data, into); err != nil {
		e.t.Fatalf("%v in %s", err, data)
	}
}

func (e *editor) call(method string, params, result any) {
	e.lastID++
	e.send(object{"id": e.lastID, "method": method, "params": params})
	for {
		if m := e.receive(); m.ID != nil {
			if m.Error != nil {
				e.t.Fatalf("%s: %s", method, m.Error.Message)
			}
			e.decode(m.Result, result)
			return
		}
	}
}

func (e *editor) open(name string) {
	e.version++
	e.send(object{"method": "textDocument/didOpen", "params": object{
		"textDocument": object{"uri": e.uri(name), "languageId": "go", "version": e.version, "text": e.read(name)},
	}})
}

// change edits a buffer without saving it. With no range, the text replaces all of it.
func (e *editor) change(name string, at *span, text string) {
	e.version++
	e.send(object{"method": "textDocument/didChange", "params": object{
		"textDocument":   object{"uri": e.uri(name), "version": e.version},
		"contentChanges": []object{{"range": at, "text": text}},
	}})
}

func ours(list []diagnostic) []diagnostic {
	return slices.DeleteFunc(list, func(d diagnostic) bool { return !strings.HasPrefix(d.Source, "conflictlint") })
}

// pull asks for our diagnostics in a file. Unlike those that the server pushes, the answer is final.
func (e *editor) pull(name string) []diagnostic {
	var report struct{ Items []diagnostic }
	e.call("textDocument/diagnostic", object{"textDocument": object{"uri": e.uri(name)}}, &report)
	return ours(report.Items)
}

// await returns the first of our diagnostics that the server pushes for a line.
func (e *editor) await(name string, line int) diagnostic {
	for {
		m := e.receive()
		if m.Method != "textDocument/publishDiagnostics" {
			continue
		}
		var params struct {
			URI         string
			Diagnostics []diagnostic
		}
		e.decode(m.Params, &params)
		for _, d := range ours(params.Diagnostics) {
			if params.URI == e.uri(name) && d.Range.Start.Line+1 == line {
				return d
			}
		}
	}
}

// quickFix applies to the buffer the first quick fix for a diagnostic.
func (e *editor) quickFix(name string, d diagnostic) {
	var actions []struct {
		Edit struct {
			DocumentChanges []struct {
				Edits []struct {
					Range   span
					NewText string
				}
			}
		}
	}
	e.call("textDocument/codeAction", object{
		"textDocument": object{"uri": e.uri(name)},
		"range":        d.Range,
		"context": object{
			"only":        []string{"quickfix"},
			"diagnostics": []object{{"range": d.Range, "source": d.Source, "message": d.Message}},
		},
	}, &actions)
	if len(actions) == 0 || len(actions[0].Edit.DocumentChanges) != 1 {
		e.t.Fatalf("quick fixes for %q: %+v", d.Message, actions)
	}
	for _, edit := range slices.Backward(actions[0].Edit.DocumentChanges[0].Edits) {
		e.change(name, &edit.Range, edit.NewText)
	}
}
