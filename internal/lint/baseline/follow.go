package baseline

import (
	"slices"
	"strings"
)

// Code is what today's source of a package can tell about the names in its entries.
type Code interface {
	// Declares reports whether the package has the function, in any file.
	Declares(function string) bool
	// Replaces reports whether a subject is the call of a function that may have had the other as its name.
	Replaces(subject, old string) bool
}

// Follow returns the key that each of a package's leftover entries has now, after a function was renamed: the one that
// holds the finding, or the one that it calls. An entry follows only if it fits one of the findings that nothing
// accepts, and no other entry fits that one.
func (b *Baseline) Follow(leftOver, unaccepted []Key, code Code) map[Key]Key {
	hasNewName := func(old, now Key) bool {
		hasEntries := slices.ContainsFunc(b.Of(now.Package), func(k Key) bool { return k.Func == now.Func })
		return old.Subject == now.Subject && !hasEntries && !code.Declares(old.Func)
	}
	hasNewReceiver := func(old, now Key) bool { return method(old) == method(now) && hasNewName(old, now) }
	hasNewCallee := func(old, now Key) bool { return old.Func == now.Func && code.Replaces(now.Subject, old.Subject) }

	followed := map[Key]Key{}
	leftOver, unaccepted = distinct(leftOver), distinct(unaccepted)
	for _, rule := range []func(old, now Key) bool{hasNewReceiver, hasNewName, hasNewCallee} {
		fitting, rivals := map[Key][]Key{}, map[Key]int{}
		for _, old := range leftOver {
			for _, now := range unaccepted {
				if old.Check == now.Check && (old.Kind == now.Kind || old.Kind == "") && rule(old, now) {
					fitting[old] = append(fitting[old], now)
					rivals[now]++
				}
			}
		}
		for old, keys := range fitting {
			if len(keys) == 1 && rivals[keys[0]] == 1 {
				followed[old] = keys[0]
				leftOver = slices.DeleteFunc(leftOver, func(k Key) bool { return k == old })
				unaccepted = slices.DeleteFunc(unaccepted, func(k Key) bool { return k == keys[0] })
			}
		}
	}
	return followed
}

func method(k Key) string { return k.Func[strings.IndexByte(k.Func, '.')+1:] }

func distinct(keys []Key) []Key {
	return slices.Compact(slices.SortedFunc(slices.Values(keys), Key.Compare))
}
