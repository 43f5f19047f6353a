package auditlog

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// document is what a line holds.
type document uint8

const (
	damaged document = iota // or no event
	otherEvent
	writeEvent
	eventList // as the webhook backend sends
)

func isWrite(verb string) bool {
	return verb == "update" || verb == "patch" || verb == "create" || verb == "delete"
}

// parse reads an event into an empty request. Of one that is no write, only the time is of use.
func (r *Request) parse(text string) document {
	var kind, apiVersion, received, staged, impersonated string
	s := scanner{text: text}
	s.members(func(key string) {
		switch key {
		case "kind":
			kind = s.string()
		case "apiVersion":
			apiVersion = s.string()
		case "auditID":
			r.id = s.string()
		case "stage":
			r.stage = s.string()
		case "requestURI":
			r.uri = s.string()
		case "verb":
			r.Verb = s.string()
		case "user":
			r.parseUser(&s)
		case "impersonatedUser":
			impersonated = gjson.Parse(s.member("username")).Str
		case "userAgent":
			r.Agent = s.string()
		case "objectRef":
			r.parseReference(&s)
		case "responseStatus":
			r.Code, _ = strconv.Atoi(cmp.Or(s.member("code"), "0")) // one that is no number is none
		case "requestObject":
			r.Sent = s.raw()
		case "responseObject":
			r.Reply = s.raw()
		case "requestReceivedTimestamp":
			received = s.string()
		case "stageTimestamp":
			staged = s.string()
		case "annotations":
			r.annotations = s.raw()
		default:
			s.skip()
		}
	})
	isOfAudit := strings.HasPrefix(apiVersion, "audit.k8s.io/")
	if isOfAudit && kind == "EventList" && s.isDone() {
		return eventList
	}
	var err error
	r.Time, err = time.Parse(time.RFC3339Nano, cmp.Or(staged, received))
	isEvent := isOfAudit && kind == "Event" || r.id != "" && r.Verb != "" // an item of a list has no kind
	switch {
	case !s.isDone() || !isEvent || err != nil:
		return damaged
	case !isWrite(r.Verb) || r.Plural == "":
		return otherEvent
	}
	r.User = cmp.Or(impersonated, r.User)
	if _, query, _ := strings.Cut(r.uri, "?"); strings.Contains(query, "fieldManager") || strings.Contains(query, "dryRun") {
		options, _ := url.ParseQuery(query) // it keeps what it can read, as the server does
		if r.Manager = options.Get("fieldManager"); options.Has("dryRun") {
			return otherEvent
		}
	}
	return writeEvent
}

func (r *Request) parseUser(s *scanner) {
	s.members(func(key string) {
		switch key {
		case "username":
			r.User = s.string()
		case "extra":
			r.Pod = strings.Trim(s.member("authentication.kubernetes.io/pod-name"), `[ "]`) // a list of one plain name
		default:
			s.skip()
		}
	})
}

func (r *Request) parseReference(s *scanner) {
	s.members(func(key string) {
		switch value := s.string(); key {
		case "apiGroup":
			r.Group = value
		case "resource":
			r.Plural = value
		case "subresource":
			r.Subresource = value
		case "namespace":
			r.Namespace = value
		case "name":
			r.Name = value
		case "resourceVersion":
			r.Version = value
		}
	})
}
