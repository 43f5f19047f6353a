package auditlog

import (
	"bytes"
	"errors"
	"regexp"
)

var errArchive = errors.New("this is an archive; unpack it, and name the folder")

func isArchive(head []byte) bool {
	const tarMagicAt = 257
	return bytes.HasPrefix(head, []byte("PK\x03\x04")) || len(head) > tarMagicAt && bytes.HasPrefix(head[tarMagicAt:], []byte("ustar"))
}

// lookalikes are what people take for an audit log. The first that matches the start of a file tells.
var lookalikes = []struct {
	start *regexp.Regexp
	cause string
}{
	{regexp.MustCompile(`\A\s*\z`), "it is empty"},
	{
		regexp.MustCompile(`"protoPayload"|cloudaudit\.googleapis\.com`),
		"these are Google Cloud's audit entries (GKE), which have a form of their own; give the events as kube-apiserver writes them",
	},
	{
		regexp.MustCompile(`"category":\s*"kube-audit|Microsoft\.ContainerService`),
		`the events are in Azure Monitor's envelope (AKS); take them out with: jq -r '(.records[]? // .).properties.log'`,
	},
	{
		regexp.MustCompile(`"(logEvents|logStreamName|ingestionTime|@message|@logStream)"`),
		`the events are in CloudWatch's envelope (EKS); take them out with: jq -r '.. | (.message? // ."@message"?) | values'`,
	},
	{regexp.MustCompile(`\\"(auditID|audit\.k8s\.io)`), "the events are quoted inside a collector's envelope; take them out, one to a line, as with jq -r"},
	{regexp.MustCompile(`\A\s*\[[^\x00]*"(auditID|audit\.k8s\.io)`), "the events are in a JSON array; put one on each line with: jq -c '.[]'"},
	{regexp.MustCompile(`(?m)^\s+"(auditID"|apiVersion": ?"audit\.k8s\.io)`), "each event is spread over several lines; put one on each line with: jq -c ."},
	{regexp.MustCompile(`(?m)^\{.*":\s*\{.*"audit\.k8s\.io/`), "the events are inside a collector's envelope; take them out, one to a line, as with jq -c"},
	{regexp.MustCompile(`AUDIT: id=`), "it has the legacy format; start kube-apiserver with --audit-log-format=json"},
	{regexp.MustCompile(`kind"?: ?"?Policy`), "this is an audit policy; name the file that --audit-log-path does"},
	{regexp.MustCompile(`"auditID"`), "each of its events is cut or damaged"},
	{regexp.MustCompile(`\x00`), "it is no text, and gzip is the only compression that is read"},
}

// noEvents returns the error of a file without events, which starts with head.
func noEvents(head []byte) error {
	for _, l := range lookalikes {
		if l.start.Match(head) {
			return errors.New("no audit event: " + l.cause)
		}
	}
	return errors.New("no audit event: each line should be a JSON object of audit.k8s.io/v1, as kube-apiserver writes to --audit-log-path")
}
