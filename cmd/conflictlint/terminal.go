package main

import (
	"io"
	"os"
	"runtime"

	"golang.org/x/term"
)

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// takesControls reports whether w obeys escape sequences. On Windows, only Windows Terminal does so unasked.
func takesControls(w io.Writer) bool {
	return isTerminal(w) && os.Getenv("TERM") != "dumb" && (runtime.GOOS != "windows" || os.Getenv("WT_SESSION") != "")
}

func takesColour(w io.Writer) bool { return takesControls(w) && os.Getenv("NO_COLOR") == "" }

// statusLine is a line of a terminal that is overwritten.
type statusLine struct{ w io.Writer }

func (s statusLine) show(text string) { _, _ = io.WriteString(s.w, "\r\x1b[K"+text) }
