package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

// heapBudget is the size to which the heap may grow freely.
const heapBudget = 800 << 20

// streaming is set while a log is read. Little lives long then, so collections are cheap, and the heap is kept small.
var streaming atomic.Bool

const streamingBudget = 16 << 20

// paceCollector trades memory for time, unless the user has set the collector up. Most of the heap is
// types, which live to the end, so frequent collections find little. Unlike a memory limit, the
// budget does not make the collector thrash on a project that needs more.
func paceCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		pace(struct{}{})
	}
}

// pace sets the growth that is allowed before the next collection, and runs again after that.
func pace(struct{}) {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := max(int(sample[0].Value.Uint64()>>20), 1)
	budget := heapBudget
	if streaming.Load() {
		budget = streamingBudget
	}
	debug.SetGCPercent(min(max(100*(budget>>20)/live-100, 40), 600))
	runtime.AddCleanup(new(*byte), pace, struct{}{})
}
