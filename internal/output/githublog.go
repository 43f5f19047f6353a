package output

import (
	"io"
	"regexp"
)

// The text that a GitHub runner acts on when it appears in a step's log.
var (
	diagnosticPrefix = regexp.MustCompile(`(\.go(?::\d+:\d+)?): `) // the problem matcher of actions/setup-go
	commandPrefix    = regexp.MustCompile(`(?m)(^[\s\p{Z}]*:)(:)|(##)(\[)`)
)

// GitHubLog writes messages so that a GitHub runner finds neither a workflow command nor a compiler diagnostic in them.
// The annotations then come from the github format alone. Each Write has to consist of whole lines.
type GitHubLog struct{ Writer io.Writer }

func (l GitHubLog) Write(text []byte) (int, error) {
	escaped := diagnosticPrefix.ReplaceAll(text, []byte("$1 - "))
	escaped = commandPrefix.ReplaceAll(escaped, []byte("$1$3 $2$4"))
	if _, err := l.Writer.Write(escaped); err != nil {
		return 0, err
	}
	return len(text), nil
}
