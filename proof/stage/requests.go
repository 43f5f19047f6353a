package stage

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Write is a request of a controller that may change something.
type Write struct {
	Method   string // POST, PUT, PATCH or DELETE
	Resource string // "widgets" or "widgets/status"
	Name     string // before a POST is answered, empty
	Code     int    // of the reply
	Stored   bool   // whether the reply shows a version that neither client has seen
}

// Writes returns the controllers' writes since the last call.
func (s *Stage) Writes() []Write {
	s.mu.Lock()
	defer s.mu.Unlock()
	writes := s.writes
	s.writes = nil
	return writes
}

// BeforeWrites calls hook before each write of a controller is sent. It may write as a rival.
// If it returns an error, the write is not sent, and is answered with 500 Internal Server Error.
func (s *Stage) BeforeWrites(hook func(Write) error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hooks = append(s.hooks, hook)
}

// controllerTransport carries the requests of the controllers.
type controllerTransport struct {
	stage *Stage
	next  http.RoundTripper
}

func (t controllerTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	s := t.stage
	if req.Method == http.MethodGet {
		reply, err := t.next.RoundTrip(req)
		if err == nil && req.URL.Query().Get("watch") == "true" {
			reply.Body = laggingBody{reply.Body, s, req.Context()}
		}
		return reply, err
	}
	w := s.describe(req)
	reply, err := t.send(req, &w)
	if err == nil {
		w.Code = reply.StatusCode
		s.mu.Lock()
		defer s.mu.Unlock()
		s.writes = append(s.writes, w)
	}
	return reply, err
}

func (t controllerTransport) send(req *http.Request, w *Write) (*http.Response, error) {
	t.stage.mu.Lock()
	hooks := slices.Clone(t.stage.hooks)
	t.stage.mu.Unlock()
	for _, hook := range hooks {
		if err := hook(*w); err != nil {
			return &http.Response{StatusCode: http.StatusInternalServerError, Body: io.NopCloser(strings.NewReader(err.Error())), Request: req}, nil
		}
	}
	return t.stage.exchange(t.next, req, w)
}

// secondTransport carries the requests of the second client, so that the stage knows which events to wait for.
type secondTransport struct {
	stage *Stage
	next  http.RoundTripper
}

func (t secondTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	return t.stage.exchange(t.next, req, new(t.stage.describe(req)))
}

// describe reads a request's path. Outside the stage's namespace it leaves the resource empty.
func (s *Stage) describe(req *http.Request) Write {
	_, path, _ := strings.Cut(req.URL.Path, "/namespaces/"+s.Namespace+"/")
	resource, path, _ := strings.Cut(path, "/")
	name, subresource, _ := strings.Cut(path, "/")
	return Write{Method: req.Method, Resource: strings.TrimSuffix(resource+"/"+subresource, "/"), Name: name}
}

// exchange sends a request, and notes the version of the object in the reply.
func (s *Stage) exchange(next http.RoundTripper, req *http.Request, w *Write) (*http.Response, error) {
	reply, err := next.RoundTrip(req)
	if err != nil || reply.StatusCode >= http.StatusMultipleChoices || req.URL.Query().Has("dryRun") {
		return reply, err
	}
	defer reply.Body.Close()
	body, err := io.ReadAll(reply.Body)
	if err != nil {
		return nil, err
	}
	reply.Body = io.NopCloser(bytes.NewReader(body))
	var answer struct{ Metadata metav1.ObjectMeta }
	if err := json.Unmarshal(body, &answer); err != nil {
		return nil, err
	}
	if w.Name = cmp.Or(w.Name, answer.Metadata.Name); w.Name == "" {
		return reply, nil // a list
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	resource, _, _ := strings.Cut(w.Resource, "/")
	o, now := object{resource, w.Name}, version(answer.Metadata.ResourceVersion)
	if w.Method == http.MethodDelete && len(answer.Metadata.Finalizers) == 0 {
		w.Stored, s.latest[o] = true, deleted
	} else if now > s.latest[o] {
		w.Stored, s.latest[o] = true, now
	}
	return reply, nil
}

// laggingBody is the stream of a watch.
type laggingBody struct {
	io.ReadCloser
	stage *Stage
	ctx   context.Context
}

func (b laggingBody) Read(into []byte) (int, error) {
	n, err := b.ReadCloser.Read(into)
	b.stage.mu.Lock()
	lag := b.stage.lag
	b.stage.mu.Unlock()
	if lag != nil {
		select {
		case <-lag:
		case <-b.ctx.Done():
		}
	}
	return n, err
}
