// Package widgets puts the fixtures' kind Widget on a real server.
package widgets

import (
	apiextensionsv1 "k8s.io/apiextensions-api/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"

	"github.com/conflictlint/conflictlint/proof/cluster"
)

var (
	// Version is the group and version of Widgets.
	Version = schema.GroupVersion{Group: "example.com", Version: "v1"}

	// Scheme knows Widgets and the built-in kinds.
	Scheme = runtime.NewScheme()
)

func init() {
	utilruntime.Must(scheme.AddToScheme(Scheme))
	Scheme.AddKnownTypes(Version, &v1.Widget{}, &v1.WidgetList{})
	metav1.AddToGroupVersion(Scheme, Version)
}

// Kinds returns the definitions that a cluster needs to serve Widgets.
func Kinds() []*apiextensionsv1.CustomResourceDefinition {
	return []*apiextensionsv1.CustomResourceDefinition{cluster.Kind(Version.Group, "Widget")}
}

// Clientset returns a client of the generated sort.
func Clientset(config *rest.Config) (*clientset.Clientset, error) {
	config = rest.CopyConfig(config)
	config.APIPath, config.GroupVersion = "/apis", &Version
	config.NegotiatedSerializer = serializer.NewCodecFactory(Scheme).WithoutConversion()
	c, err := rest.RESTClientFor(config)
	return clientset.New(c, runtime.NewParameterCodec(Scheme)), err
}
