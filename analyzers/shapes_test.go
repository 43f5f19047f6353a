package analyzers_test

import "github.com/conflictlint/conflictlint/internal/lint/check"

// shape is a wrong and a right case of one check, for TestRearranged.
//
// Its body is a template for the rest of the function sync in a frame. In it, "wrong" tells the two cases
// apart, "write" marks an expression of type error that may be moved, "change" marks statements that may
// be moved, and "branch" makes an if statement that may be turned round.
type shape struct {
	check  string
	level  check.Level // of the wrong case
	test   bool        // it is test code
	admits bool        // it is an admission mutator
	body   string
	decls  string // the package's other declarations
}

// variables lists those that moved code may use.
var variables = []struct{ name, typ string }{
	{"ctx", "context.Context"},
	{"c", "client.Client"},
	{"w", "*v1.Widget"},
	{"updated", "*v1.Widget"},
	{"live", "*appsv1.Deployment"},
	{"desired", "*appsv1.Deployment"},
	{"secret", "*corev1.Secret"},
	{"base", "client.Patch"},
	{"page", "*corev1.ConfigMap"},
	{"settings", "*corev1ac.ConfigMapApplyConfiguration"},
	{"job", "*batchv1.Job"},
	{"rs", "*appsv1.ReplicaSet"},
}

func (s shape) frame() frame {
	switch {
	case s.test:
		return testFrame
	case s.admits:
		return admissionFrame
	}
	return controllerFrame
}

var controllerFrame = frame{
	params: "ctx context.Context, c client.Client, lister clientset.WidgetNamespaceLister, key client.ObjectKey",
	args:   "ctx, c, lister, key",
	start: `w := &v1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}`,
	text: desiredDeployment + `
type Reconciler struct {
	client.Client
	lister clientset.WidgetNamespaceLister
}

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Owns(&appsv1.Deployment{}).Complete(r)
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	c, lister, key := r.Client, r.lister, req.NamespacedName
	return ctrl.Result{}, $CALL
}

$SYNC`,
}

var testFrame = frame{
	params: "ctx context.Context, key client.ObjectKey",
	args:   "ctx, key",
	start: `c, err := client.New(ctrl.GetConfigOrDie(), client.Options{})
		gomega.Expect(err).NotTo(gomega.HaveOccurred())
		w := &v1.Widget{}
		gomega.Expect(c.Get(ctx, key, w)).To(gomega.Succeed())`,
	text: "func Spec(ctx context.Context, key client.ObjectKey) error { return $CALL }\n\n$SYNC",
}

var admissionFrame = frame{
	params: "ctx context.Context, c client.Client, rs *appsv1.ReplicaSet",
	args:   "ctx, c, rs",
	start: `w := &v1.Widget{}
		if err := c.Get(ctx, client.ObjectKey{Namespace: rs.Namespace, Name: "policy"}, w); err != nil {
			return err
		}`,
	text: `
type Defaulter struct{ client.Client }

func (d *Defaulter) Default(ctx context.Context, rs *appsv1.ReplicaSet) error {
	c := d.Client
	return $CALL
}

$SYNC`,
}

// rival returns a second controller of Widgets, whose reconciler ends with the given statements.
func rival(statements string) string {
	return `
type Rival struct{ client.Client }

func (r *Rival) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).Named("rival").For(&v1.Widget{}).Complete(r)
}

func (r *Rival) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	` + statements + "\n}\n"
}

var shapes = []shape{
	{check: "rawupdate/unretried", level: check.Warning, body: `
		{{change "w.Spec.Size = 3"}}
		err := {{write "c.Update(ctx, w)"}}
		{{if wrong}}
			{{branch "err != nil" "klog.Error(err); return nil"}}
		{{else}}
			{{branch "err != nil" "klog.Error(err); return err"}}
		{{end}}`},
	{check: "rawupdate/unsafe-retry", level: check.Warning, body: `
		updated := w.DeepCopy()
		return retry.RetryOnConflict(retry.DefaultRetry, func() error {
			if err := c.Get(ctx, key, w); err != nil {
				return err
			}
			{{change (printf "w.Spec.Size = %s.Spec.Size + 1" (or (and wrong "updated") "w"))}}
			{{branch "!updated.Spec.Paused" "return " (write "c.Update(ctx, w)")}}
			return nil
		})`},
	{check: "rawupdate/plain", level: check.Warning, body: `
		{{if wrong}}
			{{branch "w.Spec.Size != 3" (change "w.Spec.Size = 3") "; return " (write "c.Update(ctx, w)")}}
		{{else}}
			base := client.MergeFrom(w.DeepCopy())
			{{branch "w.Spec.Size != 3" (change "w.Spec.Size = 3") "; return " (write "c.Patch(ctx, w, base)")}}
		{{end}}`},
	{check: "rawupdate/stale-retry", level: check.Error, body: `
		return retry.RetryOnConflict(retry.DefaultRetry, func() error {
			{{if not wrong}}
				if err := c.Get(ctx, key, w); err != nil {
					return err
				}
			{{end}}
			{{branch "!w.Spec.Paused" (change "w.Spec.Size = 3") "; return " (write "c.Update(ctx, w)")}}
		})`},
	{check: "rawupdate/stale-object", level: check.Warning, body: `
		updated := {{if wrong}}w.DeepCopy(){{else}}w{{end}}
		{{change "updated.Spec.Size = 3"}}
		if err := {{write "c.Update(ctx, updated)"}}; err != nil {
			return err
		}
		{{branch "!w.Status.Ready" (change "w.Status.Ready = true") "; return " (write "c.Status().Update(ctx, w)")}}`},
	{check: "rawupdate/masked-conflict", level: check.Note, body: `
		return retry.RetryOnConflict(retry.DefaultRetry, func() error {
			if err := c.Get(ctx, key, w); err != nil {
				return err
			}
			{{change "w.Spec.Size = 3"}}
			err := {{write "c.Update(ctx, w)"}}
			{{branch "err != nil" (printf "return fmt.Errorf(%q, err)" (or (and wrong "resize: %v") "resize: %w"))}}
		})`},
	{check: "rawupdate/flaky-test", level: check.Note, test: true, body: `
		{{if wrong}}
			{{change "w.Spec.Size = 3"}}
			{{branch "!w.Spec.Paused" "gomega.Expect(" (write "c.Update(ctx, w)") ").To(gomega.Succeed()); return nil"}}
		{{else}}
			gomega.Eventually(func() error {
				if err := c.Get(ctx, key, w); err != nil {
					return err
				}
				{{change "w.Spec.Size = 3"}}
				{{branch "!w.Spec.Paused" "return " (write "c.Update(ctx, w)")}}
			}).Should(gomega.Succeed())
			return nil
		{{end}}`},
	{check: "uncheckederr/discarded", level: check.Error, body: `
		{{change "w.Status.Ready = true"}}
		{{if wrong}}
			{{branch "!w.Spec.Paused" (write "c.Status().Update(ctx, w)") "; return nil"}}
		{{else}}
			{{branch "!w.Spec.Paused" "return " (write "c.Status().Update(ctx, w)")}}
		{{end}}`},
	{check: "uncheckederr/swallowed", level: check.Warning, body: `
		{{change "w.Status.Ready = true"}}
		err := {{write "c.Status().Update(ctx, w)"}}
		{{branch "err != nil" "klog.Error(err); return " (or (and wrong "nil") "err")}}`},
	{check: "uncheckederr/overwritten", level: check.Error, body: `
		desired := desiredDeployment(w)
		{{change "w.Status.Ready = true"}}
		err := {{write "c.Status().Update(ctx, w)"}}
		{{if not wrong}}
			if err != nil {
				return err
			}
		{{end}}
		err = {{write "c.Create(ctx, desired)"}}
		{{branch "err != nil" "return err"}}`},
	{check: "statuswrite/unguarded", level: check.Warning, body: `
		{{$send := print (change "w.Status.Size = w.Spec.Size") "; return " (write "c.Status().Update(ctx, w)")}}
		{{if wrong}}
			{{branch "w.DeletionTimestamp.IsZero()" $send}}
		{{else}}
			{{branch "w.Status.Size != w.Spec.Size" $send}}
		{{end}}`},
	{check: "statuswrite/broken-guard", level: check.Error, body: `
		before := {{if wrong}}w{{else}}w.DeepCopy(){{end}}
		{{change "w.Status.Ready = true"}}
		{{branch "!equality.Semantic.DeepEqual(before.Status, w.Status)" "return " (write "c.Status().Update(ctx, w)")}}`},
	{check: "statuswrite/defaulted-guard", level: check.Warning, body: `
		live, desired := &appsv1.Deployment{}, desiredDeployment(w)
		if err := c.Get(ctx, key, live); err != nil {
			return err
		}
		same := equality.Semantic.{{if wrong}}DeepEqual{{else}}DeepDerivative{{end}}(desired.Spec, live.Spec)
		{{branch "!same" (change "live.Spec = desired.Spec") "; return " (write "c.Update(ctx, live)")}}`},
	{check: "statuswrite/unstable-value", level: check.Error, body: `
		{{$send := print (change "w.Status.Ready = true; w.Status.Message = time.Now().String()") "; return " (write "c.Status().Update(ctx, w)")}}
		{{if wrong}}
			{{branch "w.DeletionTimestamp.IsZero()" $send}}
		{{else}}
			{{branch "!w.Status.Ready" $send}}
		{{end}}`},
	{check: "statuswrite/unstable-order", level: check.Warning, body: `
		w.Status.Members = nil
		{{change "for name := range w.Spec.Settings { w.Status.Members = append(w.Status.Members, name) }"}}
		{{if not wrong}}{{change "slices.Sort(w.Status.Members)"}}{{end}}
		{{branch "w.DeletionTimestamp.IsZero()" "return " (write "c.Status().Update(ctx, w)")}}`},
	{check: "statuswrite/flip-flop", level: check.Error, body: `
		{{change "w.Status.Ready = false"}}
		{{if wrong}}
			if err := {{write "c.Status().Update(ctx, w)"}}; err != nil {
				return err
			}
		{{end}}
		{{branch "w.DeletionTimestamp.IsZero()" (change "w.Status.Ready = true") "; return " (write "c.Status().Update(ctx, w)")}}`},
	{check: "lostwrite/wrong-endpoint", level: check.Error, body: `
		{{if wrong}}
			{{branch "!w.Status.Ready" (change "w.Status.Ready = true") "; return " (write "c.Update(ctx, w)")}}
		{{else}}
			{{branch "!w.Status.Ready" (change "w.Status.Ready = true") "; return " (write "c.Status().Update(ctx, w)")}}
		{{end}}`},
	{check: "lostwrite/clobbered", level: check.Error, body: `
		{{change "w.Spec.Size = 3"}}
		{{if wrong}}{{change "w.Status.Ready = true"}}{{end}}
		if err := {{write "c.Update(ctx, w)"}}; err != nil {
			return err
		}
		{{if not wrong}}{{change "w.Status.Ready = true"}}{{end}}
		{{branch "!w.Spec.Paused" "return " (write "c.Status().Update(ctx, w)")}}`},
	{check: "lostwrite/empty-patch", level: check.Error, body: `
		base := client.MergeFrom({{if wrong}}w{{else}}w.DeepCopy(){{end}})
		{{branch "w.Spec.Size != 3" (change "w.Spec.Size = 3") "; return " (write "c.Patch(ctx, w, base)")}}`},
	{check: "lostwrite/unsaved", level: check.Warning, body: `
		if w.Spec.Size > 0 {
			{{change "w.Status.Ready = true"}}
			return {{write "c.Status().Update(ctx, w)"}}
		}
		invalid := errors.New("no size")
		{{if wrong}}
			{{branch "!w.Spec.Paused" (change "w.Status.Ready = false") "; return invalid"}}
		{{else}}
			{{branch "!w.Spec.Paused" (change "w.Status.Ready = false") "; return errors.Join(invalid, " (write "c.Status().Update(ctx, w)") ")"}}
		{{end}}`},
	{check: "lostwrite/unlocked-list", level: check.Warning, body: `
		secret := &corev1.Secret{}
		if err := c.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: "token"}, secret); err != nil {
			return err
		}
		base := {{if wrong}}client.MergeFrom(secret.DeepCopy())
			{{- else}}client.MergeFromWithOptions(secret.DeepCopy(), client.MergeFromWithOptimisticLock{}){{end}}
		{{change (printf "controllerutil.AddFinalizer(secret, %q)" "example.com/in-use")}}
		{{branch "!w.Spec.Paused" "return " (write "c.Patch(ctx, secret, base)")}}`},
	{check: "writefight/shared-status", level: check.Warning,
		decls: rival(`w.Status = v1.WidgetStatus{Phase: "Running"}; return ctrl.Result{}, r.Status().Update(ctx, w)`), body: `
		{{if wrong}}
			{{branch "!w.Status.Ready" (change "w.Status.Ready = true") "; return " (write "c.Status().Update(ctx, w)")}}
		{{else}}
			{{branch "w.Spec.Size != 3" (change "w.Spec.Size = 3") "; return " (write "c.Update(ctx, w)")}}
		{{end}}`},
	{check: "writefight/shared-object", level: check.Warning, decls: rival(`return ctrl.Result{}, r.Update(ctx, &corev1.ConfigMap{
			ObjectMeta: metav1.ObjectMeta{Namespace: "system", Name: "report"}, Data: map[string]string{"phase": w.Status.Phase}})`), body: `
		page := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "system", Name: "{{if wrong}}report{{else}}settings{{end}}"}}
		{{branch "!w.Spec.Paused" (change "page.Data = w.Spec.Settings") "; return " (write "c.Update(ctx, page)")}}`},
	{check: "writefight/field-manager", level: check.Error, body: `
		settings := corev1ac.ConfigMap("settings", "system")
		{{change "settings.WithData(w.Spec.Settings)"}}
		if err := {{write (printf "c.Apply(ctx, settings, client.FieldOwner(%q))" "widgets")}}; err != nil {
			return err
		}
		settings = corev1ac.ConfigMap("settings", "system").WithLabels(w.Labels)
		{{branch "!w.Spec.Paused" "return " (write (printf "c.Apply(ctx, settings, client.FieldOwner(%q))" (or (and wrong "widgets") "tiers")))}}`},
	{check: "writefight/blind-replace", level: check.Warning, body: `
		live, desired := &appsv1.Deployment{}, desiredDeployment(w)
		if err := c.Get(ctx, key, live); err != nil {
			return err
		}
		{{$set := or (and wrong "live.Annotations = desired.Annotations") "live.Annotations = labels.Merge(live.Annotations, desired.Annotations)"}}
		{{branch "!maps.Equal(live.Annotations, desired.Annotations)" (change $set) "; return " (write "c.Update(ctx, live)")}}`},
	{check: "runaway/owned-mutation", level: check.Warning, admits: true, body: `
		{{$applies := or (and wrong "!w.Spec.Paused") "metav1.GetControllerOf(rs) == nil"}}
		{{branch $applies (change "rs.Spec.Template.Spec.PriorityClassName = w.Name") "; return nil"}}`},
	{check: "runaway/duplicate-create", level: check.Warning, body: `
		var jobs batchv1.JobList
		if err := c.List(ctx, &jobs, client.MatchingLabels{"widget": w.Name}); err != nil {
			return err
		}
		job := &batchv1.Job{}
		{{change (printf "job.%s = w.Name + %q" (or (and wrong "GenerateName") "Name") "-setup")}}
		{{branch "len(jobs.Items) == 0" "return " (write "c.Create(ctx, job)")}}`},
	{check: "starvation/early-exit", level: check.Warning, body: `
		var tenants corev1.NamespaceList
		if err := c.List(ctx, &tenants); err != nil {
			return err
		}
		var errs []error
		for _, tenant := range tenants.Items {
			secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: tenant.Name, Name: w.Name}}
			{{change "secret.StringData = w.Spec.Settings"}}
			if err := {{write "c.Create(ctx, secret)"}}; client.IgnoreAlreadyExists(err) != nil {
				{{if wrong}}return err{{else}}errs = append(errs, err){{end}}
			}
		}
		{{branch "len(errs) > 0" "return errors.Join(errs...)"}}`},
	{check: "lostwrite/refused-patch", level: check.Warning, body: `
		base := client.{{if wrong}}Strategic{{end}}MergeFrom(w.DeepCopy())
		{{branch "w.Spec.Size != 3" (change "w.Spec.Size = 3") "; return " (write "c.Patch(ctx, w, base)")}}`},
	{check: "cachemutation/in-place", level: check.Error, body: `
		updated, err := lister.Get(key.Name)
		if err != nil {
			return err
		}
		{{if not wrong}}updated = updated.DeepCopy(){{end}}
		{{branch "!updated.Status.Ready" (change "updated.Status.Ready = true") "; return " (write "c.Status().Update(ctx, updated)")}}`},
}
