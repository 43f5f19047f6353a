package symptom

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func TestDiff(t *testing.T) {
	for _, c := range [][3]string{
		{`{"a":{"b":1,"c":2}}`, `{"a":{"c":2,"b":1}}`, ""},
		{`{"metadata":{"resourceVersion":"1","managedFields":[1]}}`, `{"metadata":{"resourceVersion":"2","managedFields":[2]}}`, ""},
		{`{"a":{"b":"x"}}`, `{}`, "a.b=value"},
		{`{"a":1}`, `{"a":2}`, "a=count"},
		{`{"a":[1]}`, `{"a":[1,2]}`, "a=count"},
		{`{"a":[1,2]}`, `{"a":[2,1]}`, "a=order"},
		{`{"a":"x, y, z"}`, `{"a":"z, x, y"}`, "a=order"},
		{`{"a":[{"name":"x","t":"10:00:00"},{"name":"y"}]}`, `{"a":[{"name":"y"},{"name":"x","t":"10:00:01"}]}`, "a=order a[].t=time"},
		{`{"a":1740830400}`, `{"a":1740830401}`, "a=time"},
		{`{"a":"up at 2025-03-01 12:00:00.5 +0000 UTC m=+1.5"}`, `{"a":"up at 2025-03-01 12:00:01.25 +0000 UTC m=+2.25"}`, "a=time"},
		{`{"a":"up at 12:00:00"}`, `{"a":"down at 12:00:01"}`, "a=value"},
		{`{"metadata":{"labels":{"app":"x"}}}`, `{"metadata":{"labels":{"app":"y"}}}`, "metadata.labels[app]=value"},
	} {
		var d differ
		d.objects("", gjson.Parse(c[0]), gjson.Parse(c[1]))
		var got []string
		for _, ch := range d.changes {
			got = append(got, fmt.Sprint(ch.path, "=", ch.how))
		}
		if strings.Join(got, " ") != c[2] {
			t.Errorf("%s to %s: got %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestStem(t *testing.T) {
	for name, want := range map[string]string{
		"web-7d9f8b6c5": "web-", "web-7d9f8b6c5-x2k4q": "web-", "db-v2-backup-1740830400": "db-v2-backup-", "job17": "job", "": "",
	} {
		if got := stem(name); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}
