package rewrite

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// Replace gives a file new contents in one step, so that an interruption leaves the old or the new.
// It keeps the file's mode, and writes through a symbolic link.
func Replace(file string, text []byte) error {
	mode := fs.FileMode(0o644) // a new file is to be committed, so it is as readable as its neighbours
	switch info, err := os.Stat(file); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a regular file", file)
	default:
		mode = info.Mode()
		if file, err = filepath.EvalSymlinks(file); err != nil {
			return err
		}
	}
	draft, remove, err := stage(filepath.Dir(file), text)
	if err != nil {
		return err
	}
	defer remove()
	if err := os.Chmod(draft, mode); err != nil {
		return err
	}
	return atomic.ReplaceFile(draft, file)
}

// stage writes a draft below dir, since a rename cannot cross file systems. A kill may leave it there, so
// it lies where no tool looks: the go command skips a folder that starts with a dot, and git one named .git.
func stage(dir string, text []byte) (draft string, remove func(), err error) {
	scratch, err := os.MkdirTemp(dir, ".conflictlint-")
	if err != nil {
		return "", nil, err
	}
	remove = func() { _ = os.RemoveAll(scratch) } // what stays is out of sight
	draft = filepath.Join(scratch, ".git", "draft")
	if err = os.Mkdir(filepath.Dir(draft), 0o700); err == nil {
		err = atomic.WriteFile(draft, bytes.NewReader(text))
	}
	if err != nil {
		remove()
	}
	return draft, remove, err
}
