package names

import "slices"

func Keys[K comparable, V any](m map[K]V) []K {
	var keys []K
	for k := range m {
		keys = append(keys, k)
	}
	return keys
}

func Tidy(list []string) {
	if len(list) > 1 {
		slices.Sort(list)
	}
}
