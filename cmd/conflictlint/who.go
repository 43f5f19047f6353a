package main

import (
	"errors"

	"github.com/conflictlint/conflictlint/internal/output"
	"github.com/conflictlint/conflictlint/internal/output/whoreport"
)

const whoUsage = `Usage: conflictlint who [flags] RESOURCE[/NAME] [packages]

Who lists the code that may write a resource, one object of it or one field, and what wakes that code.
The resource is spelt as for kubectl: deploy, deployments.apps, configmap/ca-bundle.

Flags:
`

func (c *command) who(args []string) int {
	set, saved := c.mapFlags()
	formatName := set.String("format", "text", "output `format`: text or json")
	field := set.String("field", "", "only the writes that may set this `path`, such as status.conditions or data[tls.crt]")
	if status, ok := c.parse(set, whoUsage, args); !ok {
		return status
	}
	printer, err := format(whoreport.Formats, *formatName)
	if err != nil {
		return c.fail(err)
	}
	if !c.named {
		return c.fail(errors.New("who needs a resource, as in: conflictlint who configmaps/ca-bundle"))
	}
	question, err := whoreport.Ask(c.options.Patterns[0], *field)
	if err != nil {
		return c.fail(err)
	}
	if c.options.Patterns = c.options.Patterns[1:]; len(c.options.Patterns) == 0 {
		c.options.Patterns, c.named = []string{"./..."}, false
	}

	m, r := c.survey(c.hasSource() || len(*saved) == 0, saved)
	if r.Packages == 0 && len(r.Errors) > 0 {
		return c.closeSurvey(r, nil, exitTrouble)
	}
	answer := whoreport.New(m, question)
	switch unknown := answer.UnknownResource(); {
	case unknown != nil && len(answer.Writers) == 0:
		err = unknown
	case unknown != nil:
		output.Say(c.stderr, unknown.Error())
		fallthrough
	default:
		err = printer(c.stdout, answer)
	}
	return c.closeSurvey(r, err, exitClean)
}
