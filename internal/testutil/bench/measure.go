//go:build unix

package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"
)

type measurement struct {
	cpu, wall time.Duration // the former includes child processes
	peak      int64         // resident bytes of the largest process
}

func (b *bench) median(t *tool, state string) (measurement, error) {
	runs := make([]measurement, max(b.count, 1))
	if state == cold && t.compiles {
		runs = runs[:1]
	}
	for i := range runs {
		gocache, err := b.prepare(t, state)
		if err != nil {
			return measurement{}, err
		}
		if runs[i], err = b.measure(t, gocache); err != nil {
			return measurement{}, err
		}
	}
	slices.SortFunc(runs, func(a, b measurement) int { return cmp.Compare(a.cpu, b.cpu) })
	return runs[len(runs)/2], nil
}

// prepare brings the caches and the checkout into a state, and returns the build cache to use.
func (b *bench) prepare(t *tool, state string) (gocache string, err error) {
	first := t.cache == ""
	if first || state == cold || state == compiled {
		if t.cache, err = os.MkdirTemp(b.scratch, "cache"); err != nil {
			return "", err
		}
	}
	switch {
	case state == cold:
		gocache, err = os.MkdirTemp(b.scratch, "gocache")
		if t.compiles {
			b.gocache = gocache // later rows need not compile again
		}
		return gocache, err
	case state == compiled && t.compiles:
		_, err = b.measure(&tool{command: b.list("-export")}, b.gocache)
	case state == compiled:
		_, err = b.measure(&tool{command: b.list()}, b.gocache)
	case first:
		_, err = b.measure(t, b.gocache)
	}
	if err == nil && state == edited {
		err = b.editFile()
	}
	return b.gocache, err
}

// editFile adds a function to the file, which no cache can have seen.
func (b *bench) editFile() error {
	path := filepath.Join(b.dir, b.edit)
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return os.WriteFile(path, fmt.Appendf(text, "\nfunc Edit%d() {}\n", len(text)), 0o600)
}

func (b *bench) measure(t *tool, gocache string) (measurement, error) {
	var stderr bytes.Buffer
	cmd := exec.Command(t.command[0], slices.Concat(t.command[1:], b.patterns)...)
	cmd.Dir, cmd.Stderr = b.dir, &stderr
	cmd.Env = cmd.Environ()
	if gocache != "" {
		cmd.Env = append(cmd.Env, "GOCACHE="+gocache)
	}
	if t.cacheVar != "" {
		cmd.Env = append(cmd.Env, t.cacheVar+"="+t.cache)
	}
	start := time.Now()
	err := cmd.Run()
	wall, state := time.Since(start), cmd.ProcessState
	if findings := t.cacheVar != "" && state.ExitCode() == 1; err != nil && !findings {
		return measurement{}, fmt.Errorf("%w\n%s", err, &stderr)
	}
	m := measurement{cpu: state.UserTime() + state.SystemTime(), wall: wall, peak: state.SysUsage().(*syscall.Rusage).Maxrss}
	if runtime.GOOS != "darwin" {
		m.peak <<= 10
	}
	return m, nil
}
