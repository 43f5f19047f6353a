// Package unordered has no-op checks that may or may not see the order of a text's lines.
package unordered

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

const settingsKey = "settings"

func hasAllLines(text string, settings map[string]string) bool {
	isPresent := map[string]bool{}
	for _, line := range strings.Split(text, "\n") {
		isPresent[line] = true
	}
	for name, value := range settings {
		if !isPresent[name+":"+value] {
			return false
		}
	}
	return true
}

func parseLines(text string) map[string]string {
	settings := map[string]string{}
	for _, line := range strings.Fields(text) {
		name, value, _ := strings.Cut(line, ":")
		settings[name] = value
	}
	return settings
}

func sortLines(text string) []string {
	lines := strings.Fields(text)
	slices.Sort(lines)
	return lines
}

func subtract(from, other []string) (rest []string) {
	for _, line := range from {
		if !slices.Contains(other, line) {
			rest = append(rest, line)
		}
	}
	return rest
}

// A helper looks each line up in a set.
type lookedUp struct{ client.Client }

func (r *lookedUp) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	config := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, config); err != nil {
		return ctrl.Result{}, err
	}
	text := ""
	for name, value := range w.Spec.Settings {
		text += name + ":" + value + "\n"
	}
	desired := map[string]string{"image": w.Spec.Image}
	desired[settingsKey] = text
	if hasAllLines(config.Data[settingsKey], w.Spec.Settings) {
		return ctrl.Result{}, nil
	}
	config.Data = desired
	return ctrl.Result{}, r.Update(ctx, config)
}

// The live text is parsed.
type parsed struct{ client.Client }

func (r *parsed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	config := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, config); err != nil {
		return ctrl.Result{}, err
	}
	text := ""
	for name, value := range w.Spec.Settings {
		text += name + ":" + value + "\n"
	}
	desired := map[string]string{"image": w.Spec.Image}
	desired[settingsKey] = text
	if maps.Equal(parseLines(config.Data[settingsKey]), w.Spec.Settings) {
		return ctrl.Result{}, nil
	}
	config.Data = desired
	return ctrl.Result{}, r.Update(ctx, config)
}

// Both texts are parsed.
type bothParsed struct{ client.Client }

func (r *bothParsed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	config := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, config); err != nil {
		return ctrl.Result{}, err
	}
	text := ""
	for name, value := range w.Spec.Settings {
		text += name + ":" + value + "\n"
	}
	desired := map[string]string{"image": w.Spec.Image}
	desired[settingsKey] = text
	if reflect.DeepEqual(parseLines(config.Data[settingsKey]), parseLines(text)) {
		return ctrl.Result{}, nil
	}
	config.Data = desired
	return ctrl.Result{}, r.Update(ctx, config)
}

// Both texts are sorted.
type sorted struct{ client.Client }

func (r *sorted) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	config := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, config); err != nil {
		return ctrl.Result{}, err
	}
	text := ""
	for name, value := range w.Spec.Settings {
		text += name + ":" + value + "\n"
	}
	desired := map[string]string{"image": w.Spec.Image}
	desired[settingsKey] = text
	if slices.Equal(sortLines(config.Data[settingsKey]), sortLines(text)) {
		return ctrl.Result{}, nil
	}
	config.Data = desired
	return ctrl.Result{}, r.Update(ctx, config)
}

// A library compares the sets.
type librarySet struct{ client.Client }

func (r *librarySet) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	config := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, config); err != nil {
		return ctrl.Result{}, err
	}
	text := ""
	for name, value := range w.Spec.Settings {
		text += name + ":" + value + "\n"
	}
	desired := map[string]string{"image": w.Spec.Image}
	desired[settingsKey] = text
	if sets.New(strings.Fields(config.Data[settingsKey])...).Equal(sets.New(strings.Fields(text)...)) {
		return ctrl.Result{}, nil
	}
	config.Data = desired
	return ctrl.Result{}, r.Update(ctx, config)
}

// The lines that the live text lacks are counted.
type subtracted struct{ client.Client }

func (r *subtracted) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	config := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, config); err != nil {
		return ctrl.Result{}, err
	}
	text := ""
	for name, value := range w.Spec.Settings {
		text += name + ":" + value + "\n"
	}
	desired := map[string]string{"image": w.Spec.Image}
	desired[settingsKey] = text
	if len(subtract(strings.Fields(text), strings.Fields(config.Data[settingsKey]))) == 0 {
		return ctrl.Result{}, nil
	}
	config.Data = desired
	return ctrl.Result{}, r.Update(ctx, config)
}

// Each line is searched for.
type searched struct{ client.Client }

func (r *searched) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	config := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, config); err != nil {
		return ctrl.Result{}, err
	}
	text := ""
	for name, value := range w.Spec.Settings {
		text += name + ":" + value + "\n"
	}
	desired := map[string]string{"image": w.Spec.Image}
	desired[settingsKey] = text
	isStale := false
	for name, value := range w.Spec.Settings {
		if !strings.Contains(config.Data[settingsKey], name+":"+value) {
			isStale = true
		}
	}
	if !isStale {
		return ctrl.Result{}, nil
	}
	config.Data = desired
	return ctrl.Result{}, r.Update(ctx, config)
}

// The comparison of the text has no effect.
type skippedAfter struct{ client.Client }

func (r *skippedAfter) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	config := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, config); err != nil {
		return ctrl.Result{}, err
	}
	text := ""
	for name, value := range w.Spec.Settings {
		text += name + ":" + value + "\n"
	}
	desired := map[string]string{"image": w.Spec.Image}
	desired[settingsKey] = text
	isStale := !hasAllLines(config.Data[settingsKey], w.Spec.Settings)
	for key := range desired {
		if desired[key] != config.Data[key] && key != settingsKey {
			isStale = true
		}
	}
	if !isStale {
		return ctrl.Result{}, nil
	}
	config.Data = desired
	return ctrl.Result{}, r.Update(ctx, config)
}

// The text is not compared.
type skippedBefore struct{ client.Client }

func (r *skippedBefore) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	config := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, config); err != nil {
		return ctrl.Result{}, err
	}
	text := ""
	for name, value := range w.Spec.Settings {
		text += name + ":" + value + "\n"
	}
	desired := map[string]string{"image": w.Spec.Image}
	desired[settingsKey] = text
	isStale := !hasAllLines(config.Data[settingsKey], w.Spec.Settings)
	for key, value := range desired {
		if key == settingsKey {
			continue
		}
		if value != config.Data[key] {
			isStale = true
		}
	}
	if !isStale {
		return ctrl.Result{}, nil
	}
	config.Data = desired
	return ctrl.Result{}, r.Update(ctx, config)
}

// The comparison of the text has no effect on an expression.
type skippedInExpression struct{ client.Client }

func (r *skippedInExpression) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	config := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, config); err != nil {
		return ctrl.Result{}, err
	}
	text := ""
	for name, value := range w.Spec.Settings {
		text += name + ":" + value + "\n"
	}
	desired := map[string]string{"image": w.Spec.Image}
	desired[settingsKey] = text
	isStale := !hasAllLines(config.Data[settingsKey], w.Spec.Settings)
	for key, value := range desired {
		isStale = isStale || value != config.Data[key] && key != settingsKey
	}
	if !isStale {
		return ctrl.Result{}, nil
	}
	config.Data = desired
	return ctrl.Result{}, r.Update(ctx, config)
}

// Only another entry is compared as text.
type otherEntry struct{ client.Client }

func (r *otherEntry) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	config := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, config); err != nil {
		return ctrl.Result{}, err
	}
	text := ""
	for name, value := range w.Spec.Settings {
		text += name + ":" + value + "\n"
	}
	desired := map[string]string{"image": w.Spec.Image}
	desired[settingsKey] = text
	if desired["image"] == config.Data["image"] && hasAllLines(config.Data[settingsKey], w.Spec.Settings) {
		return ctrl.Result{}, nil
	}
	config.Data = desired
	return ctrl.Result{}, r.Update(ctx, config)
}

// The desired map starts empty, and has the entry by the time that it is assigned.
type filledLater struct{ client.Client }

func (r *filledLater) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	config := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, config); err != nil {
		return ctrl.Result{}, err
	}
	desired := map[string]string{}
	for name, value := range w.Spec.Settings {
		desired[settingsKey] += name + ":" + value + "\n"
	}
	if len(strings.Fields(config.Data[settingsKey])) == len(w.Spec.Settings) {
		return ctrl.Result{}, nil
	}
	config.Data = desired
	return ctrl.Result{}, r.Update(ctx, config)
}

// The write removes what sets the flag, which guards an early return.
type flagged struct{ client.Client }

func (r *flagged) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var names []string
	for name := range w.Spec.Settings {
		names = append(names, name)
	}
	isStale := false
	for _, name := range w.Spec.Targets {
		if _, isLeft := w.Status.Settings[name]; isLeft {
			delete(w.Status.Settings, name)
			isStale = true
		}
	}
	if !isStale && len(subtract(names, w.Status.Members)) == 0 {
		return ctrl.Result{}, nil
	}
	w.Status.Members = names
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Another entry is skipped, so the order of the text counts.
type otherSkipped struct{ client.Client }

func (r *otherSkipped) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	config := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, config); err != nil {
		return ctrl.Result{}, err
	}
	text := ""
	for name, value := range w.Spec.Settings {
		text += name + ":" + value + "\n" // want "unstable-order warning"
	}
	desired := map[string]string{"image": w.Spec.Image}
	desired[settingsKey] = text
	isStale := !hasAllLines(config.Data[settingsKey], w.Spec.Settings)
	for key := range desired {
		if desired[key] != config.Data[key] && key != "image" {
			isStale = true
		}
	}
	if !isStale {
		return ctrl.Result{}, nil
	}
	config.Data = desired
	return ctrl.Result{}, r.Update(ctx, config)
}

// The lines are compared in their order.
type split struct{ client.Client }

func (r *split) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	config := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, config); err != nil {
		return ctrl.Result{}, err
	}
	text := ""
	for name, value := range w.Spec.Settings {
		text += name + ":" + value + "\n" // want "unstable-order warning"
	}
	desired := map[string]string{"image": w.Spec.Image}
	desired[settingsKey] = text
	if slices.Equal(strings.Fields(config.Data[settingsKey]), strings.Fields(text)) {
		return ctrl.Result{}, nil
	}
	config.Data = desired
	return ctrl.Result{}, r.Update(ctx, config)
}

// The set is compared, and so is the text.
type wholeText struct{ client.Client }

func (r *wholeText) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	config := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, config); err != nil {
		return ctrl.Result{}, err
	}
	text := ""
	for name, value := range w.Spec.Settings {
		text += name + ":" + value + "\n" // want "unstable-order warning"
	}
	desired := map[string]string{"image": w.Spec.Image}
	desired[settingsKey] = text
	if hasAllLines(config.Data[settingsKey], w.Spec.Settings) && config.Data[settingsKey] == text {
		return ctrl.Result{}, nil
	}
	config.Data = desired
	return ctrl.Result{}, r.Update(ctx, config)
}
