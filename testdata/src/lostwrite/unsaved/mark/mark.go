package mark

import v1 "example.com/fixtures/api/v1"

func Failed(w *v1.Widget, message string) {
	w.Status.Phase = "Failed"
	set(&w.Status.Message, message)
}

func set[T any](field *T, value T) { *field = value }
