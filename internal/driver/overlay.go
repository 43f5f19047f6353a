package driver

import "path/filepath"

// Overlay holds texts that a run reads in place of files, by their paths with no symbolic link in them.
// Unless they are those of the load.Past, the go command does not see them, so they must keep the imports and build
// constraints of the files.
type Overlay map[string][]byte

// load returns the text of a file, which lasts until the worker's next read.
func (o Overlay) load(w *worker, name string) ([]byte, error) {
	if len(o) == 0 {
		return w.read(name)
	}
	if text := o[name]; text != nil { // it need not be on disk
		return text, nil
	}
	target, err := filepath.EvalSymlinks(name)
	if err != nil {
		return nil, err
	}
	if text := o[target]; text != nil {
		return text, nil
	}
	return w.read(name)
}
