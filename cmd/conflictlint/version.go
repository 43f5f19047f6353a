package main

import (
	"errors"
	"runtime"
	"runtime/debug"
	"strings"

	"golang.org/x/mod/module"
)

// archivedCommit is filled in by "git archive", which makes the source that a GitHub action arrives as. See .gitattributes.
const archivedCommit = "$Format:%H$"

func (c *command) version(args []string) int {
	if len(args) > 0 {
		return c.fail(errors.New("version takes no arguments"))
	}
	words := []string{"conflictlint", buildVersion(), runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH}
	if info, ok := debug.ReadBuildInfo(); ok {
		words = append(words, origin(info)...)
	}
	return c.print(strings.Join(words, " ") + "\n")
}

// buildVersion returns the version that the go command derived from the tag or the commit.
func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// origin names the source of a build. Of a module that it fetched by its tag, the go command records only the checksum.
func origin(info *debug.BuildInfo) []string {
	if !strings.HasPrefix(archivedCommit, "$") {
		return []string{"commit", archivedCommit}
	}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" {
			return []string{"commit", setting.Value}
		}
	}
	if commit, err := module.PseudoVersionRev(info.Main.Version); err == nil {
		return []string{"commit", commit}
	}
	if info.Main.Sum != "" {
		return []string{"module", info.Main.Sum}
	}
	return nil
}
