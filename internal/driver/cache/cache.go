// Package cache keeps results on disk between runs. It never fails: an entry that is missing,
// damaged or cannot be written costs only time. Any number of processes may share a folder.
package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync/atomic"
	"time"
)

// DefaultLimit is the size, in bytes, to which the command trims its cache.
const DefaultLimit = 256 << 20

const (
	suffix    = ".entry"
	blockSize = 4096      // the least that a file takes up
	touchAge  = time.Hour // how closely an entry's time follows its use
)

// ours matches entries and the temporary files of killed runs. Nothing else in the folder is removed.
var ours = regexp.MustCompile(`^[0-9a-f]{64}\.entry(\.[0-9]+)?$`)

// Key is a hash of all that an entry depends on.
type Key [sha256.Size]byte

// Cache is a folder of entries.
type Cache struct {
	dir   string
	limit int64
	grown atomic.Bool
}

// New returns the cache in dir, which is made when first written to.
func New(dir string, limit int64) *Cache { return &Cache{dir: dir, limit: limit} }

// Default returns the cache that CONFLICTLINT_CACHE names, or else the user's. It returns nil if
// the variable is "off" or the user has no cache folder.
func Default() *Cache {
	dir := os.Getenv("CONFLICTLINT_CACHE")
	switch dir {
	case "off":
		return nil
	case "":
		base, err := os.UserCacheDir()
		if err != nil {
			return nil
		}
		dir = filepath.Join(base, "conflictlint")
	}
	return New(dir, DefaultLimit)
}

// Get returns what was put under the key.
func (c *Cache) Get(key Key) ([]byte, bool) {
	path := c.path(key)
	entry, err := os.ReadFile(path)
	if err != nil {
		return nil, false
	}
	if info, err := os.Stat(path); err == nil && time.Since(info.ModTime()) > touchAge {
		_ = os.Chtimes(path, time.Time{}, time.Now())
	}
	return unseal(key, entry)
}

// Put stores data under the key. Readers see the whole entry or none.
func (c *Cache) Put(key Key, data []byte) {
	if os.MkdirAll(c.dir, 0o750) != nil {
		return
	}
	path := c.path(key)
	file, err := os.CreateTemp(c.dir, filepath.Base(path)+".")
	if err != nil {
		return
	}
	c.grown.Store(true)
	// There is no sync: the checksum turns an entry that a power cut has torn into a miss.
	_, err = file.Write(seal(key, data))
	if file.Close() != nil || err != nil || os.Rename(file.Name(), path) != nil {
		_ = os.Remove(file.Name())
	}
}

// Trim removes the entries that have gone unused for longest, if Put has taken the cache past its limit.
func (c *Cache) Trim() {
	if !c.grown.Swap(false) {
		return
	}
	names, _ := os.ReadDir(c.dir)
	var entries []fs.FileInfo
	for _, name := range names {
		if info, err := name.Info(); err == nil && ours.MatchString(name.Name()) {
			entries = append(entries, info)
		}
	}
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var size int64
	for _, entry := range entries {
		if size += max(entry.Size(), blockSize); size > c.limit {
			_ = os.Remove(filepath.Join(c.dir, entry.Name()))
		}
	}
}

func (c *Cache) path(key Key) string {
	return filepath.Join(c.dir, hex.EncodeToString(key[:])+suffix)
}

// seal prefixes data with a checksum that also covers the key, so that a misplaced entry is a miss.
func seal(key Key, data []byte) []byte { return append(checksum(key, data), data...) }

func unseal(key Key, entry []byte) ([]byte, bool) {
	if len(entry) < sha256.Size || !bytes.Equal(entry[:sha256.Size], checksum(key, entry[sha256.Size:])) {
		return nil, false
	}
	return entry[sha256.Size:], true
}

func checksum(key Key, data []byte) []byte {
	h := sha256.New()
	h.Write(key[:])
	h.Write(data)
	return h.Sum(nil)
}
