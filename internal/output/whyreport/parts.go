package whyreport

import "slices"

// joinParts drops each way to a write that is only the end of a longer one, as when a helper's package sees the
// write without its callers. What the checks say there, and not on the longer way, goes with that way.
func joinParts(writes []Write) []Write {
	joined := []Write{}
	for i := range writes {
		whole := writes[i]
		if slices.ContainsFunc(writes, whole.isEndOf) {
			continue
		}
		whole.Checks = slices.Clone(whole.Checks)
		for _, part := range writes {
			if part.isEndOf(whole) {
				whole.adopt(part.Checks)
			}
		}
		joined = append(joined, whole)
	}
	return joined
}

func (w Write) isEndOf(whole Write) bool {
	start := len(whole.Calls) - len(w.Calls)
	return len(w.Controllers) == 0 && start > 0 && slices.Equal(whole.Calls[start:], w.Calls)
}

// adopt adds the verdicts of a part of the way that add something. A finding there takes the place of
// the same check's silence here.
func (w *Write) adopt(verdicts []Verdict) {
	own := slices.Clone(w.Checks)
	for _, v := range verdicts {
		isSilent := func(old Verdict) bool { return old.Check == v.Check && old.isSilent() }
		switch {
		case !v.isSilent():
			w.Checks = addVerdict(slices.DeleteFunc(w.Checks, isSilent), v)
		case !slices.ContainsFunc(own, func(old Verdict) bool { return old.Check == v.Check }):
			w.Checks = addVerdict(w.Checks, v)
		}
	}
}

// isSilent reports whether the claim is refuted.
func (v Verdict) isSilent() bool { return v.Verdict == quiet && v.Withheld == "" }
