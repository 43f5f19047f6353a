package main

import (
	"errors"
	"flag"
	"fmt"

	"github.com/conflictlint/conflictlint/internal/driver/gate"
)

// since holds the flags that name a base.
type since struct {
	flag, rev string // both empty if there is none
}

const mergeBaseFlag = "new-from-merge-base"

func (s *since) flags(set *flag.FlagSet) {
	define := func(name, usage string) {
		set.Func(name, usage, func(rev string) error {
			switch {
			case rev == "":
				return errors.New("it needs a revision, such as origin/main")
			case s.flag != "" && s.flag != name:
				return fmt.Errorf("it cannot be combined with -%s", s.flag)
			}
			s.flag, s.rev = name, rev
			return nil
		})
	}
	define("new-from-rev", "report only the faults that the git `revision` does not have")
	define(mergeBaseFlag, "report only the faults that are new since HEAD left the git `branch`")
}

// openBase finds the base that the flags name, if any.
func (c *command) openBase(dir string) (err error) {
	if c.since.flag == "" || c.base != nil {
		return nil
	}
	if c.base, err = gate.Open(c.ctx, dir, c.since.rev, c.since.flag == mergeBaseFlag); err != nil {
		return fmt.Errorf("-%s: %w", c.since.flag, err)
	}
	return nil
}
