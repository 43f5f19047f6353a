package defaultedguard

import (
	"context"

	apiextensionsv1 "k8s.io/apiextensions-api/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// A CustomResourceDefinition is a built-in kind in its new module too.
func ensurePartialNames(ctx context.Context, c client.Client, key client.ObjectKey) error {
	live := &apiextensionsv1.CustomResourceDefinition{}
	if err := c.Get(ctx, key, live); err != nil {
		return err
	}
	desired := apiextensionsv1.CustomResourceDefinitionNames{Plural: "widgets", Singular: "widget", Kind: "Widget"}
	if equality.Semantic.DeepEqual(live.Spec.Names, desired) { // want "defaulted-guard .*ListKind"
		return nil
	}
	live.Spec.Names = desired
	return c.Update(ctx, live)
}

// The names are complete.
func ensureFullNames(ctx context.Context, c client.Client, key client.ObjectKey) error {
	live := &apiextensionsv1.CustomResourceDefinition{}
	if err := c.Get(ctx, key, live); err != nil {
		return err
	}
	desired := apiextensionsv1.CustomResourceDefinitionNames{Plural: "widgets", Singular: "widget", Kind: "Widget", ListKind: "WidgetList"}
	if equality.Semantic.DeepEqual(live.Spec.Names, desired) {
		return nil
	}
	live.Spec.Names = desired
	return c.Update(ctx, live)
}
