// Package audittest writes audit logs in the form that kube-apiserver does, for tests and benchmarks.
package audittest

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"
)

// Start is when a log starts.
var Start = time.Date(2025, time.March, 1, 12, 0, 0, 0, time.UTC)

// Event is one stage of a request. The zero value is the operator's update of the ConfigMap "main", which succeeds.
type Event struct {
	At          time.Duration // after Start
	Verb        string
	Resource    string // "deployments.apps"
	Subresource string
	Name        string // Unnamed for none
	Query       string
	Program     string // the user agent starts with it, and the service account is named after it
	Version     string // the resourceVersion that the request carries
	Code        int
	Sent, Reply string // JSON
	Stage       string
	Annotations string // JSON
}

// Unnamed stands for a name that the server is to make up.
const Unnamed = "-"

func quote(text string) string {
	quoted, _ := json.Marshal(text) // any string has a JSON form
	return string(quoted)
}

// member returns a member of an object that has one before it, or "" if there is no value.
func member(key, value string) string {
	if value == "" || value == `""` {
		return ""
	}
	return `,"` + key + `":` + value
}

// String returns the event's line. The stages of one request have one auditID.
func (e Event) String() string {
	verb, program, name := cmp.Or(e.Verb, "update"), cmp.Or(e.Program, "operator"), strings.TrimPrefix(cmp.Or(e.Name, "main"), Unnamed)
	resource, group, _ := strings.Cut(cmp.Or(e.Resource, "configmaps"), ".")
	uri := path.Join("/apis", group, "v1/namespaces/shop", resource, name, e.Subresource) + e.Query
	id := sha256.Sum256(fmt.Append(nil, e.At, verb, uri, program))
	stage, at := cmp.Or(e.Stage, "ResponseComplete"), quote(Start.Add(e.At).Format("2006-01-02T15:04:05.000000Z"))
	level, response := "Metadata", fmt.Sprintf(`{"metadata":{},"code":%d}`, cmp.Or(e.Code, 200))
	if e.Sent != "" || e.Reply != "" {
		level = "RequestResponse"
	}
	if stage == "RequestReceived" {
		response, e.Sent, e.Reply = "", "", ""
	}
	return fmt.Sprintf(`{"kind":"Event","apiVersion":"audit.k8s.io/v1","level":%q,"auditID":"%x-%x-%x-%x-%x"`, level, id[:4], id[4:6], id[6:8], id[8:10], id[10:16]) +
		member("stage", quote(stage)) + member("requestURI", quote(uri)) + member("verb", quote(verb)) +
		`,"user":{"username":` + quote("system:serviceaccount:shop:"+program) + `,"groups":["system:serviceaccounts","system:authenticated"]}` +
		`,"sourceIPs":["192.0.2.7"]` + member("userAgent", quote(program+"/v1.2.0 (linux/amd64) kubernetes/$Format")) +
		`,"objectRef":{"resource":` + quote(resource) + `,"namespace":"shop"` + member("name", quote(name)) + member("apiGroup", quote(group)) +
		`,"apiVersion":"v1"` + member("resourceVersion", quote(e.Version)) + member("subresource", quote(e.Subresource)) + `}` +
		member("responseStatus", response) + member("requestObject", e.Sent) + member("responseObject", e.Reply) +
		member("requestReceivedTimestamp", at) + member("stageTimestamp", at) +
		member("annotations", cmp.Or(e.Annotations, `{"authorization.k8s.io/decision":"allow","authorization.k8s.io/reason":""}`)) + "}\n"
}

// Object returns a body with a resourceVersion and some more members, such as `"data":{}`.
func Object(version int, members string) string {
	return fmt.Sprintf(`{"metadata":{"resourceVersion":"%d"},%s}`, version, members)
}

// Series returns so many events, each a period after the one before.
func Series(count int, period time.Duration, event func(i int) Event) (events []Event) {
	for i := range count {
		e := event(i)
		e.At += time.Duration(i) * period
		events = append(events, e)
	}
	return events
}

// Repeat returns a series of one event.
func Repeat(count int, period time.Duration, e Event) []Event {
	return Series(count, period, func(int) Event { return e })
}

// Log returns the lines of some series, in the order of time.
func Log(series ...[]Event) string {
	events := slices.Concat(series...)
	slices.SortStableFunc(events, func(a, b Event) int { return cmp.Compare(a.At, b.At) })
	var b strings.Builder
	for _, e := range events {
		b.WriteString(e.String())
	}
	return b.String()
}
