package output

import (
	"fmt"
	"strings"
)

// Count puts a number before a noun, in the plural if need be.
func Count(n int, noun string) string { return count(n, noun) }

// Some lists the first few of some items, and counts the rest.
func Some(items []string, shown int) string {
	if len(items) <= shown+1 {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:shown], ", "), len(items)-shown)
}
