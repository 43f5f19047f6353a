package synth

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/conflictlint/conflictlint/internal/testutil/audittest"
)

// logObjects is how many Deployments a log is about, however long it is.
const logObjects = 1000

// AuditLog writes so many bytes of a busy cluster's log, in which one object's status loops. Each request has two stages.
// Of ten, five are reads, two renew a lease, and three are writes with their bodies.
func AuditLog(w io.Writer, size int64) error {
	out := bufio.NewWriter(w)
	for i := 0; size > 0; i++ {
		e := request(i)
		for _, e.Stage = range []string{"RequestReceived", "ResponseComplete"} {
			n, err := out.WriteString(e.String())
			if err != nil {
				return err
			}
			size -= int64(n)
		}
	}
	return out.Flush()
}

func request(i int) audittest.Event {
	e := audittest.Event{At: time.Duration(i) * 2 * time.Millisecond, Resource: "deployments.apps", Name: fmt.Sprint("app-", i/10%logObjects)}
	switch i % 10 {
	case 0, 1, 2, 3, 4:
		e.Verb = "get"
		return e
	case 5, 6:
		e.Resource, e.Program = "leases.coordination.k8s.io", "kubelet"
		return e
	case 7, 8:
		e.Program = "kube-controller-manager"
	default:
		e.Name = "looping"
	}
	status := fmt.Sprintf(`"status":{"conditions":[{"type":"Available","status":"True","lastUpdateTime":%q}]}`, audittest.Start.Add(e.At).Format(time.RFC3339Nano))
	e.Subresource, e.Version = "status", fmt.Sprint(i)
	e.Sent, e.Reply = audittest.Object(i, spec+status), audittest.Object(i+1, spec+status)
	return e
}

var spec = `"spec":{"replicas":3,"selector":{"matchLabels":{"app":"web"}},"template":{"spec":{"containers":[{"name":"app","image":"web:1","env":[` +
	strings.Repeat(`{"name":"SETTING","valueFrom":{"configMapKeyRef":{"name":"settings","key":"a-key"}}},`, 20) + `{"name":"LAST"}]}]}}},`
