package main

import (
	"testing"

	"github.com/conflictlint/conflictlint/internal/testutil/drivertest"
)

func TestAnnotateRevCountsLinesInTheRevision(t *testing.T) {
	const file, github = "ctl/new é[1].go", "-format=github"
	enterRepository(t, project+"-- ctl/poke.go --\n"+poke)
	drivertest.Git(t, "mv", "ctl/poke.go", file)
	drivertest.Write(t, file, "\n\n"+poke)

	conflictlint(t, only, github).want(exitFindings, "file="+file+",line=8,")
	conflictlint(t, only, github, "-annotate-rev=HEAD").want(exitFindings, "file=ctl/poke.go,line=6,")
	conflictlint(t, only, "-annotate-rev=HEAD").want(exitFindings, file+":8:2: ")
	conflictlint(t, only, github, "-annotate-rev=mian").want(exitTrouble, "::error title=conflictlint::-annotate-rev: ", "mian")
}
