package auditlog

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/conflictlint/conflictlint/internal/testutil/audittest"
)

type event = audittest.Event

// numbered returns updates of objects whose names count up, a second apart.
func numbered(count int) []event {
	return audittest.Series(count, time.Second, func(i int) event { return event{Name: fmt.Sprint(i)} })
}

func read(stdin string, paths ...string) (requests []Request, counts Counts, err error) {
	if paths == nil {
		paths = []string{StandardInput}
	}
	counts, err = Read(paths, strings.NewReader(stdin), func(r *Request) { requests = append(requests, *r) })
	return requests, counts, err
}

func names(requests []Request) (text string) {
	for _, r := range requests {
		text += r.Name
	}
	return text
}

func zipped(text string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = io.WriteString(w, text) // a buffer takes all
	_ = w.Close()
	return b.String()
}

func folder(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o750), os.WriteFile(name, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestRequest(t *testing.T) {
	line := event{
		At: time.Second, Verb: "patch", Resource: "deployments.apps", Subresource: "status", Name: "web", Query: "?fieldManager=a+b&force=true",
		Version: "7", Code: 409, Sent: `{"a":1}`, Reply: `{"b":2}`,
		Annotations: `{"mutation.webhook.admission.k8s.io/round_0_index_0":"{\"configuration\":\"c\",\"webhook\":\"idle\",\"mutated\":false}",` +
			`"mutation.webhook.admission.k8s.io/round_0_index_1":"{\"configuration\":\"c\",\"webhook\":\"busy\",\"mutated\":true}"}`,
	}.String()
	line = strings.Replace(line, `"groups"`, `"extra":{"authentication.kubernetes.io/pod-name":["operator-0"]},"groups"`, 1)
	line = strings.Replace(line, `"sourceIPs"`, `"impersonatedUser":{"username":"tenant"},"sourceIPs"`, 1)
	requests, counts, err := read(line)
	if err != nil || len(requests) != 1 || counts.Bodies != 1 {
		t.Fatal(requests, counts, err)
	}
	r := requests[0]
	got := fmt.Sprintln(r.Time.Sub(audittest.Start), r.Verb, r.Resource, r.Namespace, r.Name, r.Subresource, r.User, r.Program(), r.Pod, r.Manager, r.Version, r.Code, r.Sent, r.Reply, r.Mutators())
	if want := `1s patch deployments.apps shop web status tenant operator operator-0 a b 7 409 {"a":1} {"b":2} [c/busy]` + "\n"; got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}

func TestOnlyWrites(t *testing.T) {
	requests, counts, err := read(audittest.Log([]event{
		{Verb: "get"}, {Verb: "watch", Stage: "ResponseStarted"}, {Query: "?dryRun=All"}, {At: time.Second, Verb: "delete"}, {At: time.Minute, Verb: "list"},
	}))
	if err != nil || len(requests) != 1 || counts.Events != 5 || counts.Damaged != 0 || counts.Last.Sub(counts.First) != time.Minute {
		t.Errorf("%d requests, %+v, error %v", len(requests), counts, err)
	}
}

func TestEachRequestOnce(t *testing.T) {
	requests, counts, err := read(audittest.Log([]event{
		{Name: "a", Stage: "RequestReceived"}, {Name: "b", Stage: "RequestReceived"}, {Name: "c", Stage: "RequestReceived"},
		{Name: "b", Code: 409}, {Name: "a"}, {Name: "a"}, {Name: "d", Stage: "Panic", Code: 500},
	}))
	var got []string
	for _, r := range requests {
		got = append(got, fmt.Sprint(r.Name, r.Code))
	}
	if want := []string{"b409", "a200", "d500", "c0"}; err != nil || !slices.Equal(got, want) || counts.Writes != len(want) {
		t.Errorf("got %q, %+v, error %v; want %q", got, counts, err, want)
	}
}

func TestFormsOfOneLog(t *testing.T) {
	log := audittest.Log(numbered(3))
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(log)
	items := strings.ReplaceAll(strings.TrimSpace(strings.ReplaceAll(log, `"kind":"Event","apiVersion":"audit.k8s.io/v1",`, "")), "\n", ",")
	for form, text := range map[string]string{
		"plain":             log,
		"gzip":              zipped(log),
		"gzip, end to end":  zipped(log[:100]) + zipped(log[100:]),
		"CRLF":              strings.ReplaceAll(log, "\n", "\r\n"),
		"BOM":               "\ufeff" + log,
		"UTF-16":            utf16,
		"empty lines":       "\n" + strings.ReplaceAll(log, "\n", "\n \n"),
		"no last line end":  strings.TrimSpace(log),
		"a node before it":  strings.ReplaceAll(log, `{"kind"`, `master-0 {"kind"`),
		"spaces":            strings.ReplaceAll(log, `":`, `": `),
		"a long line":       strings.Replace(log, "192.0.2.7", strings.Repeat("x", 5*bufferSize), 1),
		"a webhook's batch": `{"kind":"EventList","apiVersion":"audit.k8s.io/v1","items":[` + items + "]}",
	} {
		if requests, counts, err := read(text); err != nil || names(requests) != "012" || counts.Damaged != 0 || counts.Events != 3 {
			t.Errorf("%s: got %q, %+v, error %v", form, names(requests), counts, err)
		}
	}
}

func TestDamagedLines(t *testing.T) {
	lines := strings.SplitAfter(audittest.Log(numbered(5)), "\n")
	noTime := strings.ReplaceAll(lines[3], "2025-", "")
	nested := `{"a":` + strings.Repeat("[", maxLine/2) + "\n"
	requests, counts, err := read(lines[0][40:] + lines[1] + "\x00\xff\n" + `{"level":"info"}` + "\n" + nested + lines[2] + noTime + lines[4][:len(lines[4])-3])
	if err != nil || names(requests) != "12" || counts.Damaged != 6 {
		t.Errorf("got %q, %+v, error %v", names(requests), counts, err)
	}

	whole := zipped(audittest.Log(numbered(500)))
	if _, counts, err = read(whole[:len(whole)/2]); err != nil || counts.Writes < 100 || counts.Writes > 400 || counts.Damaged != 1 {
		t.Errorf("half a gzip file: %+v, error %v", counts, err)
	}
}

// TestDamageStaysInItsLine spoils some lines at random. Each line is an event or is counted, and the others are all read.
func TestDamageStaysInItsLine(t *testing.T) {
	const lines, marks = 2000, `{}[]":,\ x0`
	random := rand.New(rand.NewPCG(1, 2))
	var log []byte
	for i, e := range numbered(lines) {
		e.Sent = `{"spec":{"a":[1,"b\"}"]}}`
		line := []byte(e.String())
		if i%2 == 1 {
			line[random.IntN(len(line)-1)] = marks[random.IntN(len(marks))]
		}
		log = append(log, line...)
	}
	if _, counts, err := read(string(log)); err != nil || counts.Events+counts.Damaged != lines || counts.Writes < lines/2 || counts.Damaged == 0 {
		t.Errorf("%+v, error %v", counts, err)
	}
}

func TestFolder(t *testing.T) {
	e := numbered(6)
	dir := folder(t, map[string]string{
		"master-0/audit.log":                   audittest.Log([]event{e[3], e[5]}),
		"master-0/audit-2025-03-01.log.gz":     zipped(audittest.Log([]event{e[0], e[2]})),
		"master-1/audit.log":                   audittest.Log([]event{e[1], e[4]}),
		"master-1/audit.log.copy":              audittest.Log([]event{e[1], e[4]}),
		"master-1/termination.log":             "I0301 shutting down\n",
		"master-1/.lock":                       "",
		"master-1/audit-2025-02-28.log.gz.tmp": "\x1f\x8b",
	})
	if requests, counts, err := read("", dir); err != nil || names(requests) != "012345" || counts.Files != 4 || counts.PassedOver != 3 {
		t.Errorf("got %q, %+v, error %v", names(requests), counts, err)
	}
	requests, _, err := read(e[2].String(), filepath.Join(dir, "master-0/audit.log"), StandardInput, filepath.Join(dir, "master-1/audit.log"))
	if err != nil || names(requests) != "12345" {
		t.Errorf("several paths: got %q, error %v", names(requests), err)
	}
}

func TestNoLog(t *testing.T) {
	line := strings.TrimSpace(event{}.String())
	var archive bytes.Buffer
	if err := tar.NewWriter(&archive).WriteHeader(&tar.Header{Name: "audit.log"}); err != nil {
		t.Fatal(err)
	}
	for text, cause := range map[string]string{
		"":      "it is empty",
		"hello": "each line should be a JSON object of audit.k8s.io/v1",
		`{"protoPayload":{"methodName":"io.k8s.core.v1.configmaps.update"}}`:               "GKE",
		fmt.Sprintf(`{"category":"kube-audit","properties":{"log":%q}}`, line):             "AKS",
		fmt.Sprintf(`{"events":[{"logStreamName":"kube-apiserver","message":%q}]}`, line):  "EKS",
		fmt.Sprintf(`{"log":%q,"stream":"stdout"}`, line):                                  "quoted inside a collector's envelope",
		`{"host":"a","event":` + line + "}":                                                "inside a collector's envelope",
		"[" + line + "]":                                                                   "JSON array",
		strings.ReplaceAll(line, `,"`, ",\n  \""):                                          "spread over several lines",
		`2025-03-01T12:00:00Z AUDIT: id="1" stage="ResponseComplete"`:                      "legacy format",
		"apiVersion: audit.k8s.io/v1\nkind: Policy\n":                                      "audit policy",
		`{"kind":"Event","apiVersion":"v1","reason":"Started","involvedObject":{"a":"b"}}`: "each line should be",
		line[:200]:               "cut or damaged",
		"\x28\xb5\x2f\xfd\x00":   "gzip is the only compression",
		zipped(archive.String()): "unpack it",
	} {
		dir := folder(t, map[string]string{"a.log": text})
		for _, path := range []string{StandardInput, dir, filepath.Join(dir, "a.log")} {
			if _, _, err := read(text, path); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%.40q in %s: got error %v, want %q", text, path, err, cause)
			}
		}
	}
	if _, _, err := read("", t.TempDir()); err == nil || !strings.Contains(err.Error(), "it has no files") {
		t.Errorf("an empty folder: %v", err)
	}
	if _, _, err := read("", "absent.log"); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("no file: %v", err)
	}
}

func TestFailedRead(t *testing.T) {
	failure := errors.New("the disk is gone")
	stdin := io.MultiReader(strings.NewReader(audittest.Log(numbered(50))), iotest.ErrReader(failure))
	if _, err := Read([]string{StandardInput}, stdin, func(*Request) {}); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
}
