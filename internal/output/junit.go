package output

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"
)

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
}

// junitCase has its place in its name: the schema that Jenkins holds reports to has no attribute for it.
type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Failure *junitVerdict `xml:"failure"`
	Error   *junitVerdict `xml:"error"`
	Skipped *junitVerdict `xml:"skipped"`
}

type junitVerdict struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// junit prints a test case for each finding and error. A finding that does not fail the run is a
// skipped case, and a clean run has one passing case, since some servers reject an empty report.
func junit(w io.Writer, r *Report) error {
	suite := junitSuite{Name: "conflictlint"}
	for _, it := range r.New() {
		at := At(r.Dir, it.Pos)
		c := junitCase{Name: at.String(), Class: it.Check}
		headline := fmt.Sprintf("%s: %s: %s (%s)", at, it.Level, it.Message, it.Check)
		verdict := &junitVerdict{Message: it.Message, Text: strings.Join(append([]string{headline}, r.story(it)...), "\n\t")}
		if it.Fails {
			c.Failure, verdict.Type = verdict, it.Level.String()
			suite.Failures++
		} else {
			c.Skipped = verdict
			suite.Skipped++
		}
		suite.Cases = append(suite.Cases, c)
	}
	for _, p := range r.Errors {
		suite.Errors++
		verdict := &junitVerdict{Message: r.message(p), Text: r.describe(p)}
		suite.Cases = append(suite.Cases, junitCase{Name: fmt.Sprint("error ", suite.Errors), Class: suite.Name, Error: verdict})
	}
	if len(suite.Cases) == 0 {
		suite.Cases = []junitCase{{Name: "no findings", Class: suite.Name}}
	}
	suite.Tests = len(suite.Cases)
	document, err := xml.MarshalIndent(struct {
		XMLName xml.Name   `xml:"testsuites"`
		Suite   junitSuite `xml:"testsuite"`
	}{Suite: suite}, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, document)
	}
	return err
}
