package auditreport

import (
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/conflictlint/conflictlint/internal/output"
)

// Any client chooses text that is in the log, so that must not command a terminal or a CI system.
var (
	plain = regexp.MustCompile(`^[\w.:/@*=+\[\]-]+$`)
	// risky matches what JSON lets stand: the higher controls, the marks of direction, and what starts a command as "##[".
	risky = regexp.MustCompile(`[#\x7f-\x{ffff}]`)
)

const maxLogged = 256

// logged quotes text from the log, unless it is a plain name.
func logged(text string) string {
	if len(text) > maxLogged {
		text = text[:maxLogged] + "..."
	}
	if plain.MatchString(text) {
		return text
	}
	return strings.ReplaceAll(strconv.Quote(text), "#", `\x23`)
}

func jsonReport(w io.Writer, r *Report) error {
	var b strings.Builder
	if err := output.WriteJSON(&b, r); err != nil {
		return err
	}
	_, err := io.WriteString(w, risky.ReplaceAllStringFunc(b.String(), func(c string) string { return fmt.Sprintf(`\u%04x`, []rune(c)[0]) }))
	return err
}
