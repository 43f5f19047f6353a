package auditlog

import (
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/conflictlint/conflictlint/internal/analysis/kindname"
)

// Request is a request that writes. Its strings are parts of a line of the log, so clone those that are to be kept.
type Request struct {
	Time time.Time
	Verb string
	Object
	Subresource string
	Client
	Version string // the resourceVersion that it carries, if the log tells
	Code    int    // of the response; 0 if that is not in the log

	Sent, Reply string // the bodies as JSON, where they are logged

	id, uri, stage, annotations string
}

// Object names an API object.
type Object struct {
	kindname.Resource
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name,omitempty"` // empty if the server made it up and the log does not tell
}

// Client is all that tells one sender from another.
type Client struct {
	User    string `json:"user"`
	Agent   string `json:"userAgent,omitempty"`
	Pod     string `json:"pod,omitempty"` // to which the token of a service account is bound
	Manager string `json:"fieldManager,omitempty"`
}

// Clone returns a copy that does not keep a line of the log in memory.
func (o Object) Clone() Object {
	return Object{kindname.Resource{Group: strings.Clone(o.Group), Plural: strings.Clone(o.Plural)}, strings.Clone(o.Namespace), strings.Clone(o.Name)}
}

// Clone returns a copy that does not keep a line of the log in memory.
func (c Client) Clone() Client {
	return Client{strings.Clone(c.User), strings.Clone(c.Agent), strings.Clone(c.Pod), strings.Clone(c.Manager)}
}

// Program returns the name of the sender's binary, with which client-go starts a user agent.
func (c Client) Program() string {
	name, _, _ := strings.Cut(c.Agent, "/")
	return name
}

// Mutators lists the admission webhooks that changed the request, as "configuration/webhook".
func (r *Request) Mutators() (names []string) {
	gjson.Parse(r.annotations).ForEach(func(key, value gjson.Result) bool {
		if strings.HasPrefix(key.Str, "mutation.webhook.admission.k8s.io/") && gjson.Get(value.Str, "mutated").Bool() {
			names = append(names, gjson.Get(value.Str, "configuration").Str+"/"+gjson.Get(value.Str, "webhook").Str)
		}
		return true
	})
	return names
}
