package config

import "flag"

// Flags defines -enable, -disable, -fail-on and -strict, and with files also -config and -baseline, for a driver
// that parses its own flags. Setting one makes Analyzer follow it.
func Flags(set *flag.FlagSet, files bool) {
	var o Overrides
	into := func(field *string) func(string) error {
		return func(value string) error {
			*field = value
			r, err := NewResolver(o)
			if err == nil {
				Use(r)
			}
			return err
		}
	}
	set.Func("enable", "run only these comma-separated analyzers or `checks`", into(&o.Enable))
	set.Func("disable", "do not run these comma-separated analyzers or `checks`", into(&o.Disable))
	set.Func("fail-on", "the lowest `level` to report: error, warning, note or never", into(&o.FailOn))
	set.BoolFunc("strict", StrictUsage, into(&o.Strict))
	if files {
		set.Func("config", "read the settings from this `file`, not the nearest "+FileName, into(&o.Config))
		set.Func("baseline", "report only the findings that this `file` does not list", into(&o.Baseline))
	}
}

// StrictUsage describes the flag -strict.
const StrictUsage = "make it an error when a gap in the analysis decides a verdict"
