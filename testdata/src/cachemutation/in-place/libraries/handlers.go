package libraries

import (
	"context"

	"github.com/rancher/wrangler/v3/pkg/generic"

	v1 "example.com/fixtures/api/v1"
)

type widgetController = generic.ControllerInterface[*v1.Widget, *v1.WidgetList]

// Wrangler hands a handler what the cache holds.
func OnChange(ctx context.Context, widgets widgetController) {
	widgets.OnChange(ctx, "ready", func(_ string, w *v1.Widget) (*v1.Widget, error) {
		w.Status.Ready = true // want "in-place error"
		return widgets.UpdateStatus(w)
	})
}

// Right: the handler changes a copy.
func OnChangeOfCopy(ctx context.Context, widgets widgetController) {
	widgets.OnChange(ctx, "ready", func(_ string, w *v1.Widget) (*v1.Widget, error) {
		w = w.DeepCopy()
		w.Status.Ready = true
		return widgets.UpdateStatus(w)
	})
}

func markReady(_ string, w *v1.Widget) (*v1.Widget, error) {
	w.Status.Ready = true
	return w, nil
}

func onCopy(handle generic.ObjectHandler[*v1.Widget]) generic.ObjectHandler[*v1.Widget] {
	return func(key string, w *v1.Widget) (*v1.Widget, error) { return handle(key, w.DeepCopy()) }
}

// Right: a wrapper makes the copy.
func OnChangeWrapped(ctx context.Context, widgets widgetController) {
	widgets.OnChange(ctx, "ready", onCopy(markReady))
}
