package cache

import (
	"bytes"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

// FuzzEntry checks that a file yields data only if it is exactly what Put would write for that key.
func FuzzEntry(f *testing.F) {
	key := Key{1}
	good := seal(key, []byte("results"))
	flipped := bytes.Clone(good)
	flipped[len(flipped)-1] ^= 1
	for _, seed := range [][]byte{good, flipped, good[:len(good)-1], good[:5], nil, append(bytes.Clone(good), 0), seal(Key{2}, []byte("results")), make([]byte, len(good))} {
		f.Add(seed)
	}
	c := New(f.TempDir(), DefaultLimit)
	f.Fuzz(func(t *testing.T, entry []byte) {
		if err := os.WriteFile(c.path(key), entry, 0o600); err != nil {
			t.Fatal(err)
		}
		data, ok := c.Get(key)
		if want := bytes.Equal(entry, good); ok != want || ok && string(data) != "results" {
			t.Errorf("Get = %q, %t; want a hit: %t", data, ok, want)
		}
	})
}

func TestUnwritableFolderIsAMiss(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	c := New(filepath.Join(file, "cache"), DefaultLimit)
	c.Put(Key{}, []byte("data"))
	c.Trim()
	if _, ok := c.Get(Key{}); ok {
		t.Error("got a hit")
	}
}

func TestReadersSeeWholeEntries(t *testing.T) {
	dir, data := t.TempDir(), bytes.Repeat([]byte("x"), 1<<16)
	New(dir, DefaultLimit).Put(Key{}, data)
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			c := New(dir, DefaultLimit)
			for range 25 {
				c.Put(Key{}, data)
				c.Trim()
				if got, ok := c.Get(Key{}); !ok || !bytes.Equal(got, data) {
					t.Errorf("got %d bytes, hit %t", len(got), ok)
				}
			}
		})
	}
	wg.Wait()
}

func TestTrimRemovesTheLeastRecentlyUsed(t *testing.T) {
	c := New(t.TempDir(), 2*blockSize)
	foreign, leftover := filepath.Join(c.dir, "notes.txt"), c.path(Key{9})+".123"
	for _, path := range []string{foreign, leftover} {
		if err := os.WriteFile(path, nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for i := range byte(3) {
		c.Put(Key{i}, []byte("data"))
	}
	oldestFirst := []string{foreign, leftover, c.path(Key{0}), c.path(Key{1}), c.path(Key{2})}
	for i, path := range oldestFirst {
		if err := os.Chtimes(path, time.Time{}, time.Date(2020, 1, 1+i, 0, 0, 0, 0, time.UTC)); err != nil {
			t.Fatal(err)
		}
	}
	c.Get(Key{0})
	c.Trim()
	for i, want := range []bool{true, false, true, false, true} {
		if _, err := os.Stat(oldestFirst[i]); (err == nil) != want {
			t.Errorf("%s: kept = %t, want %t", oldestFirst[i], err == nil, want)
		}
	}
}
