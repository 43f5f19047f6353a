package valueflow

// Memo remembers the answers to one question for as long as their trace lives.
// Like all questions about a trace, it is not safe for concurrent use.
type Memo[K comparable, V any] struct {
	_ byte // so that each Memo has an address of its own
}

// Get returns the answer for a key, which it computes on the first call.
func (m *Memo[K, V]) Get(t *Graph, key K, compute func(K) V) V {
	answers, ok := t.memos[m].(map[K]V)
	if !ok {
		answers = map[K]V{}
		t.memos[m] = answers
	}
	answer, ok := answers[key]
	if !ok {
		answer = compute(key)
		answers[key] = answer
	}
	return answer
}
